// The unsaved draft. A tab keeps its own through a reload, and a new tab starts from the newest.

const KEY = "lexserver-draft";
export const BLANK = { title: "", text: "", id: null, revision: null, unsaved: false };
// Model-written, with one wrong kanji for the page to find.
export const EXAMPLE = {
  ...BLANK,
  title: "私の町",
  text:
    "私の町は海の近くにあります。小さいですが、魚がおいしいので、週末になると観光客がたくさん来ます。" +
    "子供のころは、毎日友達と泳いだり、釣りをしたりしていました。" +
    "今は東京の専問学校で料理を勉強しています。卒業したら、町に帰って自分の店を開きたいと思っています。",
};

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
