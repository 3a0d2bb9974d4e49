// Correcting an earlier turn. The game goes back to it and keeps its `original`, whose later turns
// are written in again as the dice come to their cells of the score sheet. So no turn changes
// hands, even if the correction changes who is out or when a round ends.

import { askReview, DEFAULT_AIM, goalOf } from "./aims.js";
import { unlessRefused } from "./api.js";
import { mendTurn, seated } from "./checks.js";
import { askStanding } from "./standing.js";
import { newTurn, throwOf, withThrow } from "./turn.js";

// The cell of each finished turn and then of the one being played, counted along the rows.
function cellsOf({ seats, movers }) {
  let round = -1;
  return movers.map((seat, index) => {
    if (index === 0 || seat <= movers[index - 1]) round++;
    return round * seats.length + seat;
  });
}

const indexInOriginal = (keeper) => cellsOf(keeper.original).indexOf(cellsOf(keeper).at(-1));

// What the original has for the turn being played, if anything.
export const formerSteps = (keeper) => keeper.original.turns[indexInOriginal(keeper)];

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

export const cancelCorrection = (game) =>
  game.keeper.original ? { ...game, keeper: game.keeper.original } : game;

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
  return { ...game, keeper: { ...keeper, turn: await mended(withThrow(turn, throwOf(steps[0]))) } };
}

function corrected({ keeper: { original, ...keeper }, ...game }, turn, dropsTurnInPlay = false) {
  const finished = (each) => cellsOf(each).slice(0, -1);
  const dropped = finished(original).filter((cell) => !finished(keeper).includes(cell));
  const lost = dropped.length + dropsTurnInPlay;
  const turns = lost === 1 ? "turn no longer counts" : "turns no longer count";
  return {
    ...game,
    keeper: { ...keeper, turn },
    leftGame: original,
    notice: `The sheet is corrected${lost > 0 ? `, and ${lost} later ${turns}` : ""}.`,
  };
}
