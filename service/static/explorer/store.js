// The one model of the page, called `game`, and the only way to change it.
//
//   view     which page is shown
//   turn     the turn in Play, with its rules (turn.js)
//   aim      what it is played for (aims.js)
//   keeper   the score-keeper's players and turns (contests.js)
//   page     filters and quiz answers
//
// These are in the address. The faults of refused fields are not, nor is the last action's news:
//
//   notice      what to tell the user, and whether it `isLasting` while bots play
//   onUndo      what Undo changes, if the action replaced the score-keeper's game
//   wasChanged  whether the action can be undone, and whether it `wasBots`
//
// An action is a function from the game to the next game. Actions run in the order of the taps,
// each on the result of the last, however slow the network is.

import { addressOf, readAddress } from "./address.js";
import { Api } from "./api.js";
import { DEFAULT_KEEPER } from "./contests.js";
import { canTakeBack, takeBack } from "./keeping.js";
import { whenReleased } from "./pointer.js";
import { canStepBack, stepBack, withThrow } from "./turn.js";

const UNDO_LIMIT = 200;

let game;
let queue = Promise.resolve();
let waiting = 0;

export const store = { onchange() {}, onbusy() {}, onfailure() {} };

export const turnIn = (game) => (game.view === "keeper" ? game.keeper.turn : game.turn);

export const withTurn = (game, turn) =>
  game.view === "keeper" ? { ...game, keeper: { ...game.keeper, turn } } : { ...game, turn };

// Tells one seat's turn from the next. Play has none.
export const turnNumber = ({ view, keeper }) =>
  view === "keeper" && keeper.turn ? keeper.turns.length : undefined;

// Picking the tiles of a move is no change of its own.
function settledAddress(game) {
  const turn = turnIn(game);
  return addressOf(turn ? withTurn(game, withThrow(turn, turn.thrown)) : game);
}

// What Undo goes back to, outside the score-keeper's game: the turn, its rules and its aim.
const milestone = (game, page = game.page) =>
  settledAddress({ ...game, view: "play", keeper: DEFAULT_KEEPER, page });

// Each history entry has its own milestones, so that they outlast a reload.
const past = () => history.state?.past ?? [];

// Resolves once the job is done.
function enqueue(job) {
  store.onbusy(++waiting > 0);
  return (queue = queue
    .then(job)
    .catch((error) => store.onfailure(error))
    .finally(() => store.onbusy(--waiting > 0)));
}

async function commit(next, method, past) {
  await whenReleased();
  game = next;
  history[method]({ past, onUndo: game.onUndo }, "", addressOf(game));
  store.onchange(game);
}

const withoutNews = (game) => ({
  ...game,
  notice: undefined,
  isLasting: false,
  onUndo: undefined,
  wasChanged: false,
  wasBots: false,
});

export const forgetNotice = () => (game &&= { ...game, notice: undefined });

// Undo passes over what a bot did, and over going to another view.
export const dispatch = (action, { isUndoable = true } = {}) =>
  enqueue(async () => {
    const before = withoutNews(game);
    const next = await action(before, new Api());
    if (next === before) return;
    const wasChanged = isUndoable && settledAddress(next) !== settledAddress(game);
    const isMilestone = wasChanged && milestone(next, {}) !== milestone(game, {});
    // A bot's step must not take away the chance to undo a correction or a new game.
    const { notice, isLasting, onUndo } = game;
    const wasBots = !isUndoable && isKeepingScore(game) && isKeepingScore(next);
    const kept = wasBots && (isLasting || onUndo) && { notice, isLasting, onUndo };
    // Nor must an action that leaves the score-keeper's game alone, such as a refused tap.
    const spared = next.keeper === game.keeper && { onUndo };
    await commit(
      { ...next, ...kept, ...spared, wasChanged, wasBots },
      wasChanged || next.view !== game.view ? "pushState" : "replaceState",
      isMilestone ? [...past(), milestone(game)].slice(-UNDO_LIMIT) : past(),
    );
  });

const isKeepingScore = (game) => turnNumber(game) !== undefined;

// A shared address comes with no past, but its moves can still be taken back.
export function canUndo(game) {
  if (game.onUndo && game.view === "keeper") return true;
  if (isKeepingScore(game)) return canTakeBack(game.keeper);
  return past().length > 0 || canStepBack(game.turn);
}

// Play and the score-keeper each undo their own steps, and neither changes the view.
export const undo = () =>
  enqueue(async () => {
    if (!canUndo(game)) return;
    const { view, turn, keeper, onUndo } = game;
    const goBack = (changes) => commit({ ...withoutNews(game), ...changes }, "pushState", past());
    if (onUndo && view === "keeper") return goBack(onUndo);
    if (isKeepingScore(game)) return goBack(await takeBack(withoutNews(game), new Api()));
    if (past().length === 0 || (view === "play" && turn.selected.length > 0))
      return goBack({ turn: stepBack(turn) });
    const earlier = await readAddress(new Api(), past().at(-1));
    return commit({ ...earlier, view, keeper }, "pushState", past().slice(0, -1));
  });

// At the start, and after Back or Forward.
export function arrive() {
  const [address, milestones, onUndo] = [location.href, past(), history.state?.onUndo];
  enqueue(async () =>
    commit({ ...(await readAddress(new Api(), address)), onUndo }, "replaceState", milestones),
  );
}
