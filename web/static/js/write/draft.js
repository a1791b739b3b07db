// The unsaved draft. A tab keeps its own through a reload, and a new tab starts from the newest.

const KEY = "lexserver-draft";
export const BLANK = { title: "", text: "", id: null, revision: null, unsaved: false };

export function recall() {
  try {
    return { ...BLANK, ...JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY)) };
  } catch {
    return BLANK;
  }
}

/** Whether the browser kept it. Saved work is not left behind for a computer's next user. */
export function keep(draft) {
  try {
    const before = sessionStorage.getItem(KEY);
    sessionStorage.setItem(KEY, JSON.stringify(draft));
    if (draft.unsaved) localStorage.setItem(KEY, JSON.stringify(draft));
    else if (localStorage.getItem(KEY) === before) localStorage.removeItem(KEY);
    return true;
  } catch {
    return false;
  }
}
