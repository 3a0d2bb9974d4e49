// The buttons under the box. One of them always holds the next thing to do, and so keeps the focus.

import { playMove, setThrow, setUpTiles, tapTile, throwDice } from "./actions.js";
import { dimTilesBut, showDice } from "./box.js";
import { $, button, fill, once } from "./dom.js";
import { setChoices } from "./fields.js";
import { throwName, tilesName } from "./format.js";
import { reveal } from "./scrolling.js";
import { dispatch, turnIn, turnNumber } from "./store.js";
import { areSame, includesAll, range, readRows } from "./tiles.js";
import { diceOf } from "./turn.js";
import { choicesOf, diceName } from "./words.js";

const TOO_LATE = "The turn had changed by then, so that was not played.";

let shownTurn; // the number of the turn that the buttons were last drawn for
let isChoosingDice = false; // the lists have been changed, and not yet sent

// A tap is meant for the turn on the screen, and the dice may have passed on before it is reached.
function act(action) {
  const meant = shownTurn;
  dispatch((game, api) => {
    if (!turnIn(game)) return game;
    return turnNumber(game) === meant ? action(game, api) : { ...game, notice: TOO_LATE };
  });
}

// For a button in a card, which may be far below the box.
export function actAtTheBox(action) {
  act(action);
  $("#next").focus({ preventScroll: true });
  reveal($("#table"));
}

export function setUp() {
  $("#tiles").onclick = ({ target }) => {
    const tile = target.closest("button")?.dataset.tile;
    if (tile && !$("#table").classList.contains("watching")) act(tapTile(Number(tile)));
  };
  $("#set-dice").onchange = () => (isChoosingDice = true);
  $("#set-dice").onsubmit = (event) => {
    event.preventDefault();
    isChoosingDice = false;
    const faces = [...new FormData(event.target).values()].filter(Boolean);
    act(setThrow({ dice: faces.map(Number) }));
  };
}

// `hints` says whether the buttons may give the best choice away. `stuck` is the step that follows
// a throw with no move, and `watching` is for a turn that is not the user's to play.
export function showControls(game, advice, { hints = true, stuck, watching = false } = {}) {
  const turn = turnIn(game);
  shownTurn = turnNumber(game);
  const { odds, legal, isShut } = advice;
  const counts = odds.throws.map((option) => option.dice_count);
  const moves = legal?.moves.map((move) => readRows(move, "tiles")) ?? [];
  const first = hints ? odds.best_dice_count : Math.max(...counts);

  const next = watching
    ? { label: "A bot is playing" }
    : nextStep(turn, advice, { first, moves, hints, stuck });
  $("#next").textContent = next.label;
  $("#next").ariaDisabled = next.action ? null : "true";
  $("#next").onclick = next.action ? once(() => act(next.action)) : null;

  const others =
    watching || turn.thrown || turn.isSettingUp ? [] : counts.filter((count) => count !== first);
  fill(
    $("#other-throws"),
    others.map((count) =>
      button({ id: `throw-${count}` }, () => act(throwDice(count)), `Throw ${diceName(count)}`),
    ),
  );
  $("#table").classList.toggle("watching", watching);
  $("#set-dice").hidden = watching || (isShut && !turn.isSettingUp);
  showDice(turn, isShut ? diceOf(turn.rules).count : first);
  showDiceForm(turn, turn.isSettingUp ? range(1, diceOf(turn.rules).count) : counts, first);
  if (moves.length > 0 && !turn.isSettingUp) {
    dimTilesBut(moves.filter((move) => includesAll(move, turn.selected)).flat());
  }
}

function nextStep(turn, { hint, isShut, isStuck }, { first, moves, hints, stuck }) {
  const shut = (tiles) => ({ label: `Shut ${tilesName(tiles)}`, action: playMove(tiles) });
  if (turn.isSettingUp) return { label: "Done", action: setUpTiles(false) };
  if (isShut || isStuck) return stuck ?? { label: "Turn over" };
  if (!turn.thrown) return { label: `Throw ${diceName(first)}`, action: throwDice(first) };
  if (moves.some((move) => areSame(move, turn.selected))) return shut(turn.selected);
  return hints ? shut(readRows(hint.best, "tiles")) : { label: "Tap the tiles" };
}

// Only as many dice as may be thrown are offered, and as many as are `advised` are filled in.
function showDiceForm({ rules, thrown }, counts, advised) {
  const form = $("#set-dice");
  const faces = range(1, diceOf(rules).sides);
  const shown = JSON.stringify([thrown?.dice, advised, counts]);
  const mayFillIn =
    form.dataset.shown !== shown && !(isChoosingDice && form.matches(":focus-within"));
  form.dataset.shown = shown;
  form.querySelectorAll("select").forEach((select, index) => {
    select.hidden = select.disabled = index >= Math.max(...counts);
    const isOptional = index >= Math.min(...counts);
    setChoices(
      select,
      choicesOf(isOptional ? [...faces, ""] : faces, (face) => String(face || "none")),
    );
    if (!mayFillIn || select.hidden) return;
    if (thrown?.dice) select.value = thrown.dice[index] ?? "";
    else select.value = isOptional && index >= advised ? "" : select.value || "1";
  });
}

export function statusOf(turn, { odds, legal, isShut, isStuck }, hints = true) {
  if (turn.isSettingUp) return "Setting up: tap tiles to match your box. No move is played.";
  if (isShut) return "The box is shut!";
  if (isStuck) return `No move for ${throwName(legal)}. The turn ends on ${legal.score}.`;
  if (legal?.moves.some((move) => areSame(readRows(move, "tiles"), turn.selected)))
    return `Shut ${tilesName(turn.selected)} and go on, or tap more tiles.`;
  if (legal) return `You threw ${throwName(legal)}. Tap the tiles to shut.`;
  return `Throw ${hints ? diceName(odds.best_dice_count) : "the dice"}, or set the dice that you threw.`;
}
