// Making elements. Text only ever becomes a text node, so no name or spec can add markup.

function fill(element, properties, children) {
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined || value === null || value === false) continue;
    if (name === "style") for (const [key, each] of Object.entries(value)) element.style.setProperty(key, each);
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return put(element, children);
}

/** Replaces an element's children. Lists are flattened, and null, undefined and false are left out. */
export function put(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** An HTML element, from a tag such as "div.card.large". */
export function h(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = fill(document.createElement(name), properties, children);
  element.classList.add(...classes.filter(Boolean));
  return element;
}

export function svg(tag, properties = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), properties, children);
}

export function button(classes, words, onclick, properties = {}) {
  return h(`button.${classes}`, { type: "button", onclick, ...properties }, words);
}

export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Opens a modal dialog, which is removed when it closes. */
export function dialog(classes, title, ...content) {
  const close = button("quiet.close", "×", () => box.close(), { "aria-label": "Close" });
  const box = h(
    `dialog.${classes}`,
    { "aria-labelledby": "dialog-title", onclose: () => box.remove() },
    h("h2", { id: "dialog-title" }, title),
    content,
    close,
  );
  for (const other of document.querySelectorAll("dialog")) other.close();
  document.body.append(box);
  box.showModal();
  return box;
}

/** Shows a message for a few seconds. */
export function toast(message) {
  document.querySelector(".toast")?.remove();
  const note = h("div.toast", { role: "alert" }, message);
  (document.querySelector("dialog[open]") ?? document.body).append(note);
  setTimeout(() => note.remove(), 5000);
}

export function diagnostics(messages) {
  return h("pre.diagnostic", { tabindex: 0 }, messages.join("\n\n"));
}
