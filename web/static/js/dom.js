// Building elements. Strings only ever become text nodes, so nobody's text can become markup.

export const byId = (id) => document.getElementById(id);

/** el("a", { href, class: "chip", onclick }, "text", child). Null and false are left out. */
export const el = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replaces a node's children, taking them as `el` does. */
export function show(node, ...children) {
  node.replaceChildren();
  fill(node, {}, children);
}

/** Puts a message or an error in a `.notice`; with neither, hides it. `retry` is offered if the error may pass. */
export function notify(notice, message = "", retry) {
  const onclick = () => {
    notify(notice);
    retry();
  };
  notice.classList.toggle("error", message instanceof Error);
  notice.textContent = message.message ?? message;
  if (retry && message.mayPass) notice.append(" ", el("button", { class: "small", type: "button", onclick }, "Try again"));
}

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    // The content security policy allows styles set this way, but no style attribute.
    else if (name === "style") for (const entry of Object.entries(value)) node.style.setProperty(...entry);
    else if (name.startsWith("aria-") && value != null) node.setAttribute(name, value);
    else if (value != null && value !== false) node.setAttribute(name, value === true ? "" : value);
  }
  for (const child of children.flat(Infinity)) if (child != null && child !== false) node.append(child);
  return node;
}
