// The tiles and the dice.

import { $, el } from "./dom.js";
import { thrown } from "./format.js";

// The cells of a 3 by 3 grid that have a pip, for each face.
const PIPS = { 1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568" };

// `playable` is undefined while a tap sets up a position and does not make a move.
export function showTiles(board, open, selected, playable, tap) {
  const rack = $("#tiles");
  if (rack.children.length !== board) {
    const tile = (_, index) => el("button", { id: `tile-${index + 1}` }, el("span", {}, index + 1));
    rack.replaceChildren(...Array.from({ length: board }, tile));
    rack.dataset.board = board;
  }
  [...rack.children].forEach((button, index) => {
    const tile = index + 1;
    const state = selected.includes(tile) ? "selected" : open.includes(tile) ? "open" : "shut";
    button.className = `tile ${state}`;
    button.ariaLabel = `Tile ${tile}, ${state}`;
    button.disabled = Boolean(playable) && !playable.includes(tile) && state !== "selected";
    button.onclick = () => tap(tile);
  });
}

export function showDice(rolled) {
  const tray = $("#dice");
  const label = rolled ? `Thrown: ${thrown(rolled)}` : "Not thrown yet";
  if (tray.ariaLabel === label) return; // or they would tumble again at every tap
  tray.role = "img";
  tray.ariaLabel = label;
  if (!rolled) tray.replaceChildren(...[1, 2].map(() => el("div", { class: "die waiting" }, "?")));
  else if (rolled.dice) tray.replaceChildren(...rolled.dice.map(die));
  else tray.replaceChildren(el("div", { class: "die total" }, rolled.roll));
}

function die(face) {
  const cell = (_, index) => el("i", { class: PIPS[face].includes(index) ? "pip" : undefined });
  return el("div", { class: "die face" }, Array.from({ length: 9 }, cell));
}
