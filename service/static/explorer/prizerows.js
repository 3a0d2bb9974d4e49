// The prizes as rows to fill in. As a control, its value is the API's text: "0:£7;1-4:£2".

import { button, el } from "./dom.js";

const CELLS = [
  { label: "From score", inputmode: "numeric" },
  { label: "To score", inputmode: "numeric" },
  { label: "Prize" }, // a keypad would have no £
];
const ROW = /^([^:]*?)(?:(?:-|–|to)([^:–-]*))?(?::(.*))?$/s; // any text has this form
const SCORE = /^\d+$/;
const AMOUNT = /^[+-]?([$£€¥₹] ?)?(\d+\.?\d*|\.\d+)( ?[$£€¥₹])?$/;

const plainScore = (typed) => typed.replace(/^(a )?shut( box)?$/i, "0");

const THOUSANDS = /^\D*[1-9]\d{0,2}(,\d{3})+(\.\d+)?\D*$/;

const plainAmount = (typed) =>
  (THOUSANDS.test(typed) ? typed.replaceAll(",", "") : typed).replace(
    /^(\d+) ?p$/i,
    (_, pence) => `£${(pence / 100).toFixed(2)}`,
  );

// A cell holds one figure, so a mark that would part cells or rows is made a space, and refused.
const plainCell = (typed) => String(typed).normalize("NFKC").replace(/[:;=]/g, " ").trim();

function writeRow([first, last, amount]) {
  const scores = last && last !== first ? [first, last] : [first];
  return `${scores.map(plainScore).join("-")}:${plainAmount(amount)}`;
}

export const writePrizes = (rows) =>
  rows
    .map((cells) => cells.map(plainCell))
    .filter((cells) => cells.some(Boolean))
    .map(writeRow)
    .join(";");

function readRow(text) {
  const [, first, last = "", amount = ""] = text.match(ROW);
  return [first, last, amount].map((cell) => cell.trim());
}

// A comma parts whole rows, as in an address. Any other was typed in a cell.
const atCommas = (text) =>
  text.split(",").every((part) => part.includes(":")) ? text.split(",") : [text];

const readPrizes = (text) => text.split(";").filter(Boolean).flatMap(atCommas).map(readRow);

// What is wrong with the first cell that is not a plain figure. The API would speak of its text.
export function cellFault(text) {
  for (const [first, last, amount] of readPrizes(text)) {
    if (!first) return "Each prize needs the score that it starts from.";
    const slip = [first, last].find((score) => score && !SCORE.test(score));
    if (slip) return `Type a score as one whole number, not “${slip}”.`;
    if (!amount) return `Type the prize for a score of ${last ? `${first} to ${last}` : first}.`;
    if (!AMOUNT.test(amount)) return `Type a prize such as 7, £7 or £2.50, not “${amount}”.`;
  }
  return undefined;
}

const cellsOf = (row) => [...row.querySelectorAll("input")];

class PrizeRows extends HTMLElement {
  #rows = el("div");
  #add = button({}, () => cellsOf(this.#addRow())[0].focus(), "Add a prize");

  connectedCallback() {
    const headings = CELLS.map(({ label }) => el("small", {}, label));
    this.replaceChildren(
      el("div", { class: "prize", "aria-hidden": true }, headings),
      this.#rows,
      this.#add,
    );
  }

  get value() {
    const typed = (row) => cellsOf(row).map((cell) => cell.value);
    return writePrizes([...this.#rows.children].map(typed));
  }

  // Rows that already say this stay as they were typed, and the others keep the focus.
  set value(text) {
    if (text === this.value) return;
    const prizes = readPrizes(text);
    while (this.#rows.childElementCount > prizes.length) this.#rows.lastChild.remove();
    prizes.forEach((prize, index) => {
      const row = this.#rows.children[index] ?? this.#addRow();
      cellsOf(row).forEach((cell, column) => (cell.value = prize[column]));
    });
  }

  #addRow() {
    const remove = () => {
      row.remove();
      this.#add.focus();
      send();
    };
    const send = () => this.dispatchEvent(new Event("change"));
    // A row that has no prize yet is still being typed, until the focus leaves its cells.
    const isUnfinished = () => !cellsOf(row).at(-1).value;
    const onchange = (event) => void (isUnfinished() && event.stopPropagation());
    const row = el(
      "div",
      { class: "prize", onchange },
      CELLS.map(({ label, inputmode }) => el("input", { "aria-label": label, inputmode })),
      button({ "aria-label": "Remove this prize" }, remove, "×"),
    );
    row.addEventListener("focusout", ({ relatedTarget }) => {
      if (isUnfinished() && !cellsOf(row).includes(relatedTarget)) send();
    });
    return this.#rows.appendChild(row);
  }
}

customElements.define("prize-rows", PrizeRows);

export const prizeRows = (attributes) => el("prize-rows", { role: "group", ...attributes });
