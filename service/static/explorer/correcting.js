// Correcting an earlier turn. The game goes back to it and keeps its `original`, whose later turns
// are written in again as the dice come to their cells of the score sheet. So no turn changes
// hands, even if the correction changes who is out or when a round ends.

import { askLegalMoves, askReview, DEFAULT_AIM, goalOf } from "./aims.js";
import { unlessRefused } from "./api.js";
import { mendTurn, seated } from "./checks.js";
import { nameOf } from "./contests.js";
import { moveDone, throwName, tileName } from "./format.js";
import { askStanding } from "./standing.js";
import { areSame, readRows, spentBy, without } from "./tiles.js";
import { isSameStep, newTurn, openTiles, throwOf, withThrow } from "./turn.js";
import { listOf } from "./words.js";

// The cell of each finished turn and then of the one being played, counted along the rows.
function cellsOf({ seats, movers }) {
  let round = -1;
  return movers.map((seat, index) => {
    if (index === 0 || seat <= movers[index - 1]) round++;
    return round * seats.length + seat;
  });
}

// These take a turn's `index`, which is that of the one being played if it is left out.

const indexInOriginal = (keeper, index = -1) =>
  cellsOf(keeper.original).indexOf(cellsOf(keeper).at(index));

export const formerSteps = (keeper, index) => keeper.original.turns[indexInOriginal(keeper, index)];

export function turnName(keeper, index = -1) {
  const round = Math.floor(cellsOf(keeper).at(index) / keeper.seats.length) + 1;
  return `${nameOf(keeper, keeper.movers.at(index))}'s turn in round ${round}`;
}

// Whether a finished turn is as the original has it, and so no part of the correction.
export function isAsBefore(keeper, index) {
  const [steps, former] = [keeper.turns[index], formerSteps(keeper, index)];
  return steps.length === former?.length && steps.every((step, at) => isSameStep(step, former[at]));
}

export const stepName = (step) =>
  `${throwName(step)} ${step.tiles.length > 0 ? moveDone(step.tiles) : "had no move"}`;

// `why` an old step cannot be the next of this turn, if so, and whether the fault `isOfThrow`.
export async function askMisfit(api, turn, step) {
  const but = (reason) => ({ why: `${stepName(step)}, but ${reason}.` });
  const legal = await unlessRefused(askLegalMoves(api, withThrow(turn, throwOf(step))));
  if (!legal) return { ...but("that throw is not allowed on these tiles"), isOfThrow: true };
  if (step.tiles.length === 0) return legal.moves.length > 0 ? but("now it has one") : undefined;
  if (legal.moves.some((move) => areSame(readRows(move, "tiles"), step.tiles))) return undefined;
  const gone = without(step.tiles, openTiles(turn));
  if (spentBy(gone)) return but(`no ${tileName(spentBy(gone))} is left`);
  if (gone.length === 0) return but("the rules do not allow that move on these tiles");
  return but(`${listOf(gone.map(tileName))} ${gone.length > 1 ? "are" : "is"} now shut`);
}

// The game after these turns, with the next one not yet begun.
export const after = (api, keeper, turns) =>
  seated(api, { ...keeper, turns, turn: newTurn(keeper.turn.rules) });

export const correctTurn = (steps) => async (game, api) => {
  const { keeper } = game;
  const index = keeper.turns.indexOf(steps);
  if (index < 0 || keeper.original) return game;
  const earlier = await after(api, keeper, keeper.turns.slice(0, index));
  return { ...game, keeper: { ...earlier, original: keeper } };
};

const restoring = (keeper, what) => ({
  keeper,
  notice: `${what} The sheet is as it was.`,
  isLasting: true,
});

export function cancelCorrection(game) {
  const { original } = game.keeper;
  return original ? { ...game, ...restoring(original, "The correction is cancelled.") } : game;
}

// Stops at a turn that the original lacks, and at a racer's move that no longer fits the row.
export async function withLaterTurns(game, api) {
  const { keeper } = game;
  const { original, turn } = keeper;
  const { shares } = await askStanding(api, keeper);
  const hasMore = cellsOf(original).some((cell) => cell >= cellsOf(keeper).at(-1));
  if (shares || !hasMore) return corrected(game, turn, original.turn.steps.length > 0);
  if (indexInOriginal(keeper) < 0) return game;

  const mended = async (turn) => (await mendTurn(api, turn)).turn;
  const steps = formerSteps(keeper);
  if (!steps) return corrected(game, await mended({ ...original.turn, start: turn.start }));
  if (await unlessRefused(askReview(api, goalOf(DEFAULT_AIM), { ...turn, steps }))) {
    const next = await after(api, keeper, [...keeper.turns, steps]);
    return withLaterTurns({ ...game, keeper: next }, api);
  }
  // Only in a race does a turn depend on the earlier ones, and there it is one step.
  const { why } = await askMisfit(api, turn, steps[0]);
  return {
    ...game,
    keeper: { ...keeper, turn: await mended(withThrow(turn, throwOf(steps[0]))) },
    notice: `${turnName(keeper)} no longer fits. ${why}`,
  };
}

function corrected(game, turn, dropsTurnInPlay = false) {
  const { original, ...keeper } = game.keeper;
  const changed = keeper.turns.findIndex((_, index) => !isAsBefore(game.keeper, index));
  if (changed < 0) return { ...game, ...restoring(original, "Nothing was changed.") };
  const finished = (each) => cellsOf(each).slice(0, -1);
  const dropped = finished(original).filter((cell) => !finished(keeper).includes(cell));
  const lost = dropped.length + dropsTurnInPlay;
  const turns = lost === 1 ? "turn no longer counts" : "turns no longer count";
  return {
    ...game,
    keeper: { ...keeper, turn },
    onUndo: restoring(original, `The correction of ${turnName(keeper, changed)} is undone.`),
    notice: `The sheet is corrected${lost > 0 ? `, and ${lost} later ${turns}` : ""}.`,
    isLasting: true,
  };
}
