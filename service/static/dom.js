// Building elements. Text only ever goes in as text.

export const $ = (selector) => document.querySelector(selector);

export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element[name] = value;
    else if (name === "style") Object.assign(element.style, value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

export const card = (id, title, ...content) =>
  el("section", { id, class: "card" }, el("h2", {}, title), ...content);

export const note = (...text) => el("p", { class: "note" }, ...text);

export function table(headings, rows) {
  const head = el(
    "tr",
    {},
    headings.map((heading) => el("th", { scope: "col" }, heading)),
  );
  const grid = el("table", {}, el("thead", {}, head), el("tbody", {}, rows));
  return el("div", { class: "scroll" }, grid);
}

export const row = (cells, properties) =>
  el(
    "tr",
    properties,
    cells.map((cell) => el("td", {}, cell)),
  );

export function fillSelect(select, values, blank) {
  const options = values.map((value) => new Option(String(value).replaceAll("_", " "), value));
  select.replaceChildren(...(blank ? [new Option(blank, "")] : []), ...options);
}
