// The score distribution as a bar chart, with a bar for each possible score.

import { card, el, note } from "./dom.js";
import { percent } from "./format.js";

const LABEL_CHARACTERS = 26; // about as many as fit under the chart on a phone

export function distributionCard({ distribution, median }, isAfterMove, isRound) {
  const tallest = Math.max(...distribution.map((entry) => entry.probability));
  const longest = String(distribution.at(-1).score).length;
  const every = Math.ceil((distribution.length * (longest + 1)) / LABEL_CHARACTERS);

  const bars = distribution.map(({ score, probability, cumulative }, index) =>
    el(
      "div",
      { title: `${score}: ${percent(probability)} (${percent(cumulative)} this or less)` },
      el("i", {
        class: score === 0 ? "zero" : score === median ? "median" : undefined,
        style: { height: `${(100 * probability) / tallest}%` },
      }),
      index % every === 0 && el("span", {}, score),
    ),
  );
  const summary = `The median is ${median}, and the tallest bar is ${percent(tallest)}.`;
  const classes = distribution.length > 80 ? "chart dense" : "chart";
  return card(
    "distribution",
    isAfterMove ? "Final score, after the best move" : "Final score",
    el("div", { class: classes, role: "img", "aria-label": summary }, bars),
    note(summary, isRound && " This is with play for the lowest score."),
  );
}
