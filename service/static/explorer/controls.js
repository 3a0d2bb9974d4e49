// The buttons under the box. One of them always holds the next thing to do, and so keeps the focus.

import { playMove, setThrow, setUpTiles, tapTile, throwDice } from "./actions.js";
import { dimTilesBut, showDice } from "./box.js";
import { $, button, fill, once } from "./dom.js";
import { setChoices } from "./fields.js";
import { moveDone, moveOrder, throwName, tileName } from "./format.js";
import { ruleOf } from "./powerups.js";
import { reveal } from "./scrolling.js";
import { dispatch, turnIn, turnNumber } from "./store.js";
import { areSame, kindOf, movesWith, range, readRows, spentBy } from "./tiles.js";
import { diceOf } from "./turn.js";
import { choicesOf, diceName, listOf } from "./words.js";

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
  $(".box").onclick = ({ target }) => {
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
// a throw with no move, and `offer` one that comes before throwing. `watching` is for a turn that
// is not the user's to play.
export function showControls(game, advice, { hints = true, stuck, offer, watching = false } = {}) {
  const turn = turnIn(game);
  shownTurn = turnNumber(game);
  const { odds, legal, isShut } = advice;
  const counts = odds.throws.map((option) => option.dice_count);
  const choices = choicesAt(turn, legal);
  const first = hints ? odds.best_dice_count : Math.max(...counts);

  const next = watching
    ? { label: "A bot is playing" }
    : (offer ?? nextStep(turn, advice, choices, { first, hints, stuck }));
  $("#next").textContent = next.label;
  $("#next").ariaDisabled = next.action ? null : "true";
  $("#next").onclick = next.action ? once(() => act(next.action)) : null;

  const mayThrow = !watching && !turn.thrown && !turn.isSettingUp;
  const others = mayThrow ? counts.filter((count) => offer || count !== first) : [];
  fill(
    $("#other-throws"),
    others.map((count) =>
      button({ id: `throw-${count}` }, () => act(throwDice(count)), `Throw ${diceName(count)}`),
    ),
  );
  $("#table").classList.toggle("watching", watching);
  $("#set-dice").hidden = watching || (isShut && !turn.isSettingUp);
  const thrown = choices.nudged ? { dice: choices.nudged, isNudged: true } : turn.thrown;
  showDice({ ...turn, thrown }, isShut ? diceOf(turn.rules).count : first);
  const allowed = turn.isSettingUp ? range(1, diceOf(turn.rules).count) : counts;
  showDiceForm(turn.rules, (offer ?? turn.thrown)?.dice, allowed, first);
  if (legal?.moves.length > 0 && !turn.isSettingUp)
    dimTilesBut([...choices.fitting.flatMap(({ tiles }) => tiles), ...choices.spendable]);
}

// The moves `fitting` the selection, the one that it makes `whole`, the dice as they are `nudged`
// once it settles them, and the power-ups that are `spendable` on this throw.
function choicesAt({ selected }, legal) {
  const fitting = legal ? movesWith(selected, legal) : [];
  const whole = fitting.find(({ tiles }) => areSame(tiles, selected));
  const isSettled = new Set(fitting.map(({ nudged }) => String(nudged))).size === 1;
  const spent = legal?.moves.map((move) => spentBy(readRows(move, "tiles")));
  return {
    fitting,
    whole,
    nudged: (isSettled ? fitting[0] : whole)?.nudged,
    spendable: [...new Set(spent)].filter(Boolean),
  };
}

function nextStep(turn, { hint, isShut, isStuck }, { fitting, whole }, { first, hints, stuck }) {
  const play = (tiles) => ({ label: moveOrder(tiles), action: playMove(tiles) });
  if (turn.isSettingUp) return { label: "Done", action: setUpTiles(false) };
  if (isShut || isStuck) return stuck ?? { label: "Turn over" };
  if (!turn.thrown) return { label: `Throw ${diceName(first)}`, action: throwDice(first) };
  if (whole) return play(whole.tiles);
  if (hints) return play(readRows(hint.best, "tiles"));
  return { label: fitting.length > 0 ? "Tap the tiles" : "Tap a power-up" };
}

// Only as many dice as may be thrown are offered, and as many as are `advised` are filled in.
function showDiceForm(rules, dice, counts, advised) {
  const form = $("#set-dice");
  const faces = range(1, diceOf(rules).sides);
  const shown = JSON.stringify([dice, advised, counts]);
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
    if (dice) select.value = dice[index] ?? "";
    else select.value = isOptional && index >= advised ? "" : select.value || "1";
  });
}

export function statusOf(turn, { odds, legal, isShut, isStuck }, hints = true) {
  if (turn.isSettingUp) return "Setting up: tap tiles to match your box. No move is played.";
  if (isShut) return "The box is shut!";
  if (isStuck) return `No move for ${throwName(legal)}. The turn ends on ${legal.score}.`;
  if (legal) return promptToMove(turn, legal);
  const last = turn.steps.at(-1)?.tiles ?? [];
  const used = spentBy(last) ? `You ${moveDone(last)}. ` : "";
  const dice = hints ? diceName(odds.best_dice_count) : "the dice";
  return `${used}Throw ${dice}, or set the dice that you threw.`;
}

function promptToMove(turn, legal) {
  const { fitting, whole, nudged, spendable } = choicesAt(turn, legal);
  const [thrown, spent] = [throwName(legal), spentBy(turn.selected)];
  const turned = nudged ? `${thrown} becomes ${throwName({ dice: nudged })}. ` : "";
  const orMore = fitting.length > 1 ? ", or tap more tiles" : "";
  if (whole) return `${turned}${moveOrder(whole.tiles)} and go on${orMore}.`;
  if (spent) return `${turned || `${ruleOf(kindOf(spent), turn.rules)} `}Tap what to shut.`;
  const orSpend = spendable.length > 0 ? ", or a power-up" : "";
  if (fitting.length > 0) return `You threw ${thrown}. Tap the tiles to shut${orSpend}.`;
  const names = listOf(spendable.map(tileName), "disjunction");
  return `No tiles fit ${thrown}, but the turn is not over. Use your ${names}.`;
}
