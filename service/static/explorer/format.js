// How figures, tiles and throws are written.

import { el, equation } from "./dom.js";
import { POWER_UPS } from "./powerups.js";
import { isBack, isPowerUp, kindOf, numberOn, onlyTiles, spentBy } from "./tiles.js";

function digitsFor(size) {
  if (size >= 1e4) return { notation: "compact", maximumSignificantDigits: 4 }; // digital scores
  if (size > 0 && size < 0.005) return { maximumSignificantDigits: 2 }; // must not look like 0
  return { minimumFractionDigits: 2, maximumFractionDigits: 2 };
}

const ROUNDING_NOISE = 1e-12;
export const SAME = 1e-9; // contest figures are good to this

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export function number(value) {
  const size = Math.abs(value);
  if (size < ROUNDING_NOISE) return "0.00";
  return value.toLocaleString("en", digitsFor(size)).replace("-", "−");
}

// Only what is impossible reads 0%, and only what is certain 100%. Luck may be below 0.
export function percent(chance) {
  const isSlight = (size) => size > ROUNDING_NOISE && size < 0.0001;
  if (isSlight(Math.abs(chance))) return chance < 0 ? "−<0.01%" : "<0.01%";
  if (isSlight(1 - chance)) return ">99.99%";
  return Math.abs(chance) > ROUNDING_NOISE ? `${number(100 * chance)}%` : "0.00%";
}

export function amount(prize, currency = "") {
  const minimumFractionDigits = currency && prize % 1 ? 2 : 0;
  const digits = { minimumFractionDigits, maximumFractionDigits: 6 };
  return (prize < 0 ? "−" : "") + currency + Math.abs(prize).toLocaleString("en", digits);
}

export const signed = (write, value) => (value > ROUNDING_NOISE ? "+" : "") + write(value);

// So that a line never ends between "back" and its number.
export const withWholeTiles = (text) => text.replace(/\bback (?=\d)/g, "back\u00a0");

export function tileName(tile) {
  if (isPowerUp(tile)) return POWER_UPS[kindOf(tile)].name;
  return isBack(tile) ? withWholeTiles(`back ${numberOn(tile)}`) : String(tile);
}

// "1, 3", or "your wild on the 9".
export function tilesName(tiles, whose = "your ") {
  const shut = onlyTiles(tiles).map(tileName).join(", ");
  if (!spentBy(tiles)) return shut;
  const { name, on = "on" } = POWER_UPS[kindOf(spentBy(tiles))];
  return shut ? `${whose}${name} ${on} ${shut}` : whose + name;
}

// A move to play, and one that was played.
export const moveOrder = (tiles) => `${spentBy(tiles) ? "Use" : "Shut"} ${tilesName(tiles)}`;
export const moveDone = (tiles) => `${spentBy(tiles) ? "used" : "shut"} ${tilesName(tiles, "a ")}`;

// A move reads as it does on its button. Chips are for the tiles that are open.
export const moveName = (tiles) => el("b", { class: "move" }, tilesName(tiles, ""));

// How the throw makes a move, if it takes a nudge or arithmetic.
export const workingIn = ({ nudged, working }) =>
  [nudged && `nudged to ${throwName({ dice: nudged })}`, working].filter(Boolean).join(": ");

export const workingOf = (move) =>
  workingIn(move) && el("small", { class: "working" }, equation(workingIn(move)));

const chip = (tile) =>
  isBack(tile)
    ? el("b", { class: "back" }, el("span", { class: "unseen" }, "back "), numberOn(tile))
    : el("b", { class: isPowerUp(tile) ? "held" : undefined }, tileName(tile));

export const chips = (tiles) =>
  el(
    "span",
    { class: "chips" },
    tiles.map((tile) => [chip(tile), " "]),
  );

// Not "5 + 3", as some games subtract or multiply. Many dice are added up for the player.
export function throwName({ dice, roll }) {
  if (!dice) return String(roll);
  return dice.join(" & ") + (dice.length > 2 ? ` (total\u00a0${sum(dice)})` : "");
}

const figure = (key, label, write) => ({ key, label, write, of: (answer) => write(answer[key]) });

const SHUT = figure("shut_probability", "Shuts the box", percent);
const SCORE = figure("expected_score", "Expected score", number);
const TARGET = figure("target_probability", "Makes the target", percent);
const PAYOUT = figure("expected_payout", "Expected prize", number);

// Under `steady` the mover has two chances, so each one's label says what it supposes.
const supposing = (basis, label, manner) => (basis === "steady" ? `${label}, ${manner}` : label);

export const steadyPlay = ({ contest, parameters: { stuck } }) =>
  contest === "race" && stuck === "misses" ? "playing to finish" : "playing for a low score";

// Of the chances that every seat has.
export const seatsLabel = (goal, label) => supposing(goal.basis, label, steadyPlay(goal));

// The figures to show for a goal, the one that is played for first.
export function figuresOf({ contest, basis, parameters: { objective, shut_box } }) {
  const byHints = (key, label, write) =>
    figure(key, supposing(basis, label, "by the hints"), write);
  const win = byHints("win_probability", `Wins the ${contest}`, percent);
  const winnings = byHints("expected_winnings", "Winnings, in stakes", number);
  if (contest) return shut_box === "wins_double" ? [winnings, win] : [win];
  return {
    shut: [SHUT, SCORE],
    score: [SCORE, SHUT],
    target: [TARGET, SCORE],
    payout: [PAYOUT, SCORE],
  }[objective];
}
