// What the browser keeps. Storage may be full or switched off, and reading must go on without it.

function remembered(storage, name, fallback) {
  const key = `read.${name}`;
  let value = fallback;
  try {
    value = JSON.parse(window[storage].getItem(key)) ?? fallback;
  } catch {}
  return {
    get: () => value,
    set(newValue) {
      value = newValue;
      try {
        window[storage].setItem(key, JSON.stringify(value));
      } catch {}
    },
  };
}

// A pasted text may be private, so it goes when its tab does.
export const pastedText = remembered("sessionStorage", "pasted", "");
export const textSize = remembered("localStorage", "size", 1.2);
export const showCollocations = remembered("localStorage", "collocations", true);
export const showGrammar = remembered("localStorage", "grammar", true);
export const furiganaShown = remembered("localStorage", "furigana", "new");
export const skippedCheck = remembered("localStorage", "skipped-check", false);
