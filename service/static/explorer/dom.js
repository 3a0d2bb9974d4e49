// Building elements. Text only ever goes in as text.

export const $ = (selector) => document.querySelector(selector);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element[name] = value;
    else if (name === "style") Object.assign(element.style, value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

// New contents, in which whatever the reader had unfolded stays so. A child that is there already
// is not moved, since it would lose its scroll, its focus and its selected text.
export function fill(parent, ...children) {
  const unfolded = [...parent.querySelectorAll("details[id][open]")].map(({ id }) => id);
  const wanted = present(children);
  for (const child of [...parent.childNodes]) if (!wanted.includes(child)) child.remove();
  let next = parent.firstChild;
  for (const child of wanted) {
    if (child === next) next = next.nextSibling;
    else if (next) next.before(child);
    else parent.append(child);
  }
  for (const details of parent.querySelectorAll("details"))
    details.open ||= unfolded.includes(details.id);
}

// The second click of a double click would land on whatever the first one brought up.
export const once = (act) => (event) => event.detail > 1 || act();

export const button = (properties, act, ...label) =>
  el("button", { type: "button", onclick: once(act), ...properties }, label);

const aimTag = (goal) => goal && el("p", { class: "aim" }, `Aim: ${goal.name}`);

export const card = (id, title, goal, ...content) =>
  el(
    "section",
    { id, class: "card" },
    el("header", {}, el("h2", {}, title), aimTag(goal)),
    content,
  );

export const foldedCard = (id, title, goal, ...content) =>
  el(
    "details",
    { id, class: "card" },
    el("summary", { id: `${id}-summary` }, title),
    aimTag(goal),
    content,
  );

export const note = (...text) => el("p", { class: "note" }, text);

// A message, with any command in it set apart to be copied.
export const withCommand = (message) =>
  message
    .split(/(shutbox-precompute --variant [\w-]+)/)
    .map((part, index) => (index % 2 ? el("code", { class: "command" }, part) : part));

// Arithmetic that wraps before an equals sign, and within a sum only if the sum fills a line.
export const equation = (text) =>
  text.split(/ (?==)/).map((side) => [" ", el("span", { class: "side" }, side)]);

// From pairs of a term and its description.
export const pairs = (kind, ...items) =>
  el(
    "dl",
    { class: kind },
    items
      .filter(Boolean)
      .map(([term, value]) => el("div", {}, el("dt", {}, term), el("dd", {}, value))),
  );

export function table(headings, rows) {
  const head = headings.map((heading) => el("th", { scope: "col" }, heading));
  return el("table", {}, el("thead", {}, el("tr", {}, head)), el("tbody", {}, rows));
}

export function row(cells, properties) {
  return el(
    "tr",
    properties,
    cells.map((cell) => el("td", {}, cell)),
  );
}

export const meter = (share) =>
  el("div", { class: "meter" }, el("i", { style: { width: `${100 * share}%` } }));
