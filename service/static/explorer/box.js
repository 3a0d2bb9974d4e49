// The tiles, the power-ups and the dice. They are drawn from the model alone, so a tap shows before
// any reply.

import { $, el, fill } from "./dom.js";
import { throwName, tileName } from "./format.js";
import { countOf, ruleOf } from "./powerups.js";
import { behind, isBack, numberOn, powerUp, range } from "./tiles.js";
import { diceOf, openTiles } from "./turn.js";
import { capital } from "./words.js";

// The cells of a 3 by 3 grid that have a pip, for each face.
const PIPS = { 1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568" };

export function showBox(turn) {
  $("#table").classList.toggle("setting-up", turn.isSettingUp);
  showTiles(turn);
  showHeld(turn);
  showDice(turn);
}

function buildRack(rules) {
  const tile = (tile) =>
    el("button", { id: `tile-${tile}`, "data-tile": tile }, el("span", {}, numberOn(tile)));
  const front = range(1, rules.board);
  const rows = [rules.rows === 2 && front.map((each) => behind(each, rules)), front].filter(
    Boolean,
  );
  const kind = `rack${rules.board > 10 ? " long" : ""}${rules.board > 12 ? " longer" : ""}`;
  fill(
    $("#tiles"),
    rows.map((tiles) => el("div", { class: kind }, tiles.map(tile))),
  );
  const inEvenLines = (most) => Math.ceil(rules.board / Math.ceil(rules.board / most));
  $("#tiles").style.setProperty("--wide-line", inEvenLines(10));
  $("#tiles").style.setProperty("--narrow-line", inEvenLines(8));
}

const buttonsIn = (part) =>
  [...$(part).querySelectorAll("button")].map((button) => [Number(button.dataset.tile), button]);

function showTiles(turn) {
  const shape = `${turn.rules.rows} by ${turn.rules.board}`;
  if ($("#tiles").dataset.shape !== shape) buildRack(turn.rules);
  $("#tiles").dataset.shape = shape;
  const open = openTiles(turn);
  for (const [tile, button] of buttonsIn("#tiles")) {
    const state = turn.selected.includes(tile) ? "selected" : open.includes(tile) ? "open" : "shut";
    button.className = `tile ${state}${isBack(tile) ? " back" : ""}`;
    button.ariaLabel = `${isBack(tile) ? "Back tile" : "Tile"} ${numberOn(tile)}, ${state}`;
  }
}

function showHeld(turn) {
  const kinds = [...new Set(turn.rules.power_ups)];
  const token = (kind) =>
    el("button", { id: kind, "data-tile": powerUp(kind), title: ruleOf(kind, turn.rules) });
  if ($("#held").dataset.kinds !== kinds.join()) fill($("#held"), kinds.map(token));
  $("#held").dataset.kinds = kinds.join();
  $("#held").hidden = kinds.length === 0;
  for (const [tile, button] of buttonsIn("#held")) {
    const count = countOf(openTiles(turn), tile);
    const left = el("span", { class: "unseen" }, " left");
    button.className = count > 0 ? "" : "spent";
    button.ariaPressed = turn.selected.includes(tile);
    fill(button, `${capital(tileName(tile))} `, el("b", {}, count), left);
  }
}

export function dimTilesBut(playable) {
  for (const [tile, button] of buttonsIn(".box"))
    button.classList.toggle("idle", !playable.includes(tile));
}

// Until the answers say how many dice are to be thrown, as many wait as were there before.
export function showDice({ rules, thrown }, waiting = $("#dice").childElementCount) {
  const tray = $("#dice");
  const { count, sides } = diceOf(rules);
  const shown = JSON.stringify([rules.dice_set, thrown ?? waiting]);
  if (tray.dataset.shown === shown) return; // or they would tumble again at every tap
  tray.dataset.shown = shown;
  tray.classList.toggle("nudged", Boolean(thrown?.isNudged));
  const how = thrown?.isNudged ? "Nudged" : "Thrown";
  tray.ariaLabel = thrown ? `${how}: ${throwName(thrown)}` : "Not thrown yet";
  if (!thrown) fill(tray, range(1, waiting || count).map(waitingDie));
  else if (thrown.dice && sides <= 6) fill(tray, thrown.dice.map(pippedDie));
  else fill(tray, (thrown.dice ?? [thrown.roll]).map(numberedDie));
}

const waitingDie = () => el("div", { class: "die waiting" }, "?");
const numberedDie = (face) => el("div", { class: "die" }, face);

function pippedDie(face) {
  const cell = (index) => el("i", { class: PIPS[face]?.includes(index) ? "pip" : undefined });
  return el("div", { class: "die face" }, range(0, 8).map(cell));
}
