// The score-keeper's actions: starting a game, passing the dice, and taking a step back.

import { unlessRefused } from "./api.js";
import { contestFault, namesFault, seated } from "./checks.js";
import { nameOf } from "./contests.js";
import { canStepBack, newTurn, openTiles, stepBack } from "./turn.js";

export const editKeeper = (change) => (game) => ({
  ...game,
  keeper: { ...game.keeper, ...change(game.keeper) },
  keeperFault: undefined,
});

export function startContest(game, api) {
  if (game.keeper.turn) return game;
  const keeperFault = namesFault(game.keeper);
  if (keeperFault) return { ...game, keeperFault };
  const opening = seated(api, { ...game.keeper, turns: [], turn: newTurn(game.turn.rules) });
  return unlessRefused(
    opening.then((keeper) => ({ ...game, keeper, keeperFault: undefined })),
    (refusal) => ({ ...game, keeperFault: contestFault(refusal, game.keeper) }),
  );
}

export function leaveContest(game) {
  if (!game.keeper.turn) return game;
  const left = editKeeper(() => ({ turns: [], turn: undefined, movers: [] }))(game);
  return { ...left, leftGame: game.keeper, notice: "Undo brings back the last game." };
}

export async function passOnIfOver(game, api) {
  const { keeper } = game;
  const { rules, steps } = keeper.turn;
  const isShut = openTiles(keeper.turn).length === 0;
  if (!isShut && steps.at(-1).tiles.length > 0 && keeper.contest !== "race") return game;
  const turns = [...keeper.turns, steps];
  return {
    ...game,
    keeper: await seated(api, { ...keeper, turns, turn: newTurn(rules) }),
    notice: isShut ? `${nameOf(keeper, keeper.movers.at(-1))} shut the box!` : undefined,
  };
}

// The place of the last turn in which a person did something, or -1. A bot would only play again.
const lastPersonsTurn = ({ seats, movers, turns, turn }) =>
  movers.findLastIndex(
    (seat, index) => !seats[seat]?.skill && (index < turns.length || canStepBack(turn)),
  );

export const canTakeBack = (keeper) => lastPersonsTurn(keeper) >= 0;

// The game is its own history, so a link to it can be undone as far as the game itself.
export function takeBack(api, keeper) {
  const { turns, turn } = keeper;
  const index = lastPersonsTurn(keeper);
  const resumed = index < turns.length ? { ...newTurn(turn.rules), steps: turns[index] } : turn;
  return seated(api, { ...keeper, turns: turns.slice(0, index), turn: stepBack(resumed) });
}
