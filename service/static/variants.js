// The view that compares variants.

import { addressOf } from "./address.js";
import { $, el, fillSelect, row, table } from "./dom.js";
import { number, percent } from "./format.js";

const EVERY = "all"; // "any" is a move rule
const FILTERS = { board: "9", one_die: EVERY, moves: EVERY, scoring: "sum" };
const ORDERS = {
  shut: (a, b) => b.best_shut_probability - a.best_shut_probability,
  score: (a, b) => a.lowest_expected_score - b.lowest_expected_score,
};

const filtersOf = (state) =>
  Object.entries(FILTERS).map(([name, preset]) => [name, state[`only_${name}`] ?? preset]);

export function setUp(choices, go) {
  const form = $("#filters");
  for (const name in choices) fillSelect(form.elements[name], [EVERY, ...choices[name]]);
  form.onchange = ({ target }) => go({ [`only_${target.name}`]: target.value });
}

export const load = (state, api) =>
  api.get("variants", Object.fromEntries(filtersOf(state).filter(([, value]) => value !== EVERY)));

export function show(state, answer, go) {
  for (const [name, value] of filtersOf(state)) $("#filters").elements[name].value = value;
  if (!answer) return $("#comparison").replaceChildren();

  const order = state.sort === "score" ? "score" : "shut";
  const sorter = (sort, label) =>
    el(
      "button",
      { id: `by-${sort}`, "aria-pressed": sort === order, onclick: () => go({ sort }) },
      label,
    );
  const easiest = Math.max(...answer.variants.map((entry) => entry.best_shut_probability)) || 1;

  const rows = answer.variants.sort(ORDERS[order]).map(({ id, ...entry }) => {
    const width = `${(100 * entry.best_shut_probability) / easiest}%`;
    const link = (kind) => [el("a", { href: `variants/${id}/table.${kind}` }, kind), " "];
    return row([
      el("a", { href: addressOf({ variant: id }) }, id),
      [
        percent(entry.best_shut_probability),
        el("div", { class: "meter" }, el("i", { style: { width } })),
      ],
      number(entry.lowest_expected_score),
      ["json", "csv", "npz"].flatMap(link),
    ]);
  });
  const headings = [
    "Variant",
    sorter("shut", "Shuts the box"),
    sorter("score", "Expected score"),
    "Table",
  ];
  $("#comparison").replaceChildren(table(headings, rows));
}
