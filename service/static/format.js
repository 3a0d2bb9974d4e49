// How figures are written.

import { el } from "./dom.js";

function digitsFor(size) {
  if (size >= 1e4) return { notation: "compact", maximumSignificantDigits: 4 }; // digital scores
  if (size > 0 && size < 0.005) return { maximumSignificantDigits: 2 }; // must not look like 0
  return { minimumFractionDigits: 2, maximumFractionDigits: 2 };
}

export const number = (value) =>
  value.toLocaleString("en", digitsFor(Math.abs(value))).replace("-", "−");

export const percent = (chance) => `${number(100 * chance)}%`;

export const signed = (write, value) => (value > 0 ? "+" : "") + write(value);

export const chips = (tiles) =>
  el(
    "span",
    { class: "chips" },
    tiles.flatMap((tile) => [el("b", {}, tile), " "]),
  );

export const thrown = ({ dice, roll }) => (dice ? dice.join(" + ") : String(roll));

export const diceName = (count) => (count === 1 ? "one die" : "two dice");

const figure = (key, label, write) => ({ key, label, write, of: (answer) => write(answer[key]) });

const SHUT = figure("shut_probability", "Shuts the box", percent);
const SCORE = figure("expected_score", "Expected score", number);
const TARGET = figure("target_probability", "Makes the target", percent);
const WIN = figure("win_probability", "Wins the round", percent);
const WINNINGS = figure("expected_winnings", "Winnings, in stakes", number);

// The figures to show for an answer, the one that is played for first.
export function figuresOf(answer) {
  if ("expected_winnings" in answer) return [WINNINGS, WIN];
  if ("win_probability" in answer) return [WIN];
  return { shut: [SHUT, SCORE], score: [SCORE, SHUT], target: [TARGET, SCORE] }[answer.objective];
}
