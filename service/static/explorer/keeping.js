// The score-keeper's actions: starting a game, passing the dice, and taking a step back.

import { unlessRefused } from "./api.js";
import { contestFault, namesFault, seated } from "./checks.js";
import { DEFAULT_KEEPER, nameOf } from "./contests.js";
import { after, cancelCorrection, isAsBefore, withLaterTurns } from "./correcting.js";
import { canStepBack, isBoxShut, newTurn, stepBack } from "./turn.js";

export const editKeeper = (change) => (game) => ({
  ...game,
  keeper: { ...game.keeper, ...change(game.keeper) },
  keeperFault: undefined,
});

export function startContest(game, api) {
  if (game.keeper.turn) return game;
  const keeperFault = namesFault(game.keeper);
  if (keeperFault) return { ...game, keeperFault };
  const seed = String(Math.floor(Math.random() * 1e9));
  const opening = seated(api, { ...game.keeper, seed, turns: [], turn: newTurn(game.turn.rules) });
  return unlessRefused(
    opening.then((keeper) => ({ ...game, keeper, keeperFault: undefined })),
    (refusal) => ({ ...game, keeperFault: contestFault(refusal, game.keeper) }),
  );
}

export function leaveContest(game) {
  if (!game.keeper.turn) return game;
  const { turns, turn, movers, seed, original } = DEFAULT_KEEPER;
  const left = editKeeper(() => ({ turns, turn, movers, seed, original }))(game);
  return { ...left, onUndo: { keeper: game.keeper }, notice: "Undo brings back the last game." };
}

export async function passOnIfOver(game, api) {
  const { keeper } = game;
  const { steps } = keeper.turn;
  const isShut = isBoxShut(keeper.turn);
  if (!isShut && steps.at(-1).tiles.length > 0 && keeper.contest !== "race") return game;
  const next = {
    ...game,
    keeper: await after(api, keeper, [...keeper.turns, steps]),
    notice: isShut ? `${nameOf(keeper, keeper.movers.at(-1))} shut the box!` : undefined,
  };
  return keeper.original ? withLaterTurns(next, api) : next;
}

// The place of the last turn in which a person did something, or -1. A bot would only play again,
// and a correction would only write in again the turns that it has not changed.
function lastPersonsTurn(keeper) {
  const { seats, movers, turns, turn, original } = keeper;
  const hasSteps = (index) =>
    index < turns.length ? !(original && isAsBefore(keeper, index)) : canStepBack(turn);
  return movers.findLastIndex((seat, index) => !seats[seat]?.skill && hasSteps(index));
}

export const canTakeBack = (keeper) => Boolean(keeper.original) || lastPersonsTurn(keeper) >= 0;

// The game is its own history, so a link to it can be undone as far as the game itself.
export async function takeBack(game, api) {
  const { keeper } = game;
  const { turns, turn } = keeper;
  const index = lastPersonsTurn(keeper);
  if (index < 0) return cancelCorrection(game);
  const resumed = index < turns.length ? { ...newTurn(turn.rules), steps: turns[index] } : turn;
  const earlier = { ...keeper, turns: turns.slice(0, index), turn: stepBack(resumed) };
  return { ...game, keeper: await seated(api, earlier) };
}
