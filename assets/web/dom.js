// Making and updating elements. A string child is always text, and only `html` takes markup.

export function h(tag, { class: className, html, ...properties } = {}, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  if (html) element.innerHTML = html;
  element.append(...children.flat().filter(Boolean));
  return Object.assign(element, properties);
}

export const button = (label, onclick, more = {}) => h("button", { type: "button", onclick, ...more }, label);

// Rebuild an element's children only when `data` has changed, so that focus and a drag survive.
export function rebuild(element, data, build) {
  const signature = JSON.stringify(data);
  if (element.signature === signature) return;
  element.signature = signature;
  element.replaceChildren(...[build()].flat(2).filter(Boolean));
}

export function setHtml(element, html = "") {
  if (element.signature !== html) element.innerHTML = element.signature = html;
}

export function menu(label, ...children) {
  return h("details", { class: "pb-menu" }, h("summary", {}, label), h("div", {}, ...children));
}

export function closeMenus(except) {
  for (const open of document.querySelectorAll(".pb-menu[open]")) if (!except?.includes(open)) open.open = false;
}
