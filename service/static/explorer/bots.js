// The score-keeper's bots. Each plays as the chances suppose: it makes the `steady` choice as often
// as its skill says, and otherwise picks evenly. It ignores the standings.

import { playMove, setThrow } from "./actions.js";
import { askHint, askOdds } from "./aims.js";
import { racesToFinish } from "./contests.js";
import { SAME } from "./format.js";
import { readRows, startingTiles } from "./tiles.js";
import { openTiles, positionOf, randomThrow } from "./turn.js";

// One throw or one move, if the bot's turn is still as it was seen.
export const playBot = (seen, skill) => async (game, api) => {
  const { turn } = game.keeper;
  if (turn !== seen || game.view !== "keeper") return game;
  const random = luckOf(game.keeper);
  const ask = racesToFinish(game.keeper) ? askRacer : askScorer;
  const choice = await ask(api, turn, skill, random);
  const action = turn.thrown
    ? playMove(choice ? readRows(choice, "tiles") : [])
    : setThrow(randomThrow(turn.rules, choice.dice_count, random));
  return action(game, api);
};

// Like Math.random, but drawn from the game's seed and this moment of it, so that a link plays on
// the same for everyone.
function luckOf({ seed, turns, turn }) {
  let state = 0;
  const stir = (number) => {
    state = Math.imul(state ^ (state >>> 16) ^ number, 0x9e3779b1) + 1;
    state = Math.imul(state ^ (state >>> 15), 0x85ebca6b);
    return (state >>> 0) / 2 ** 32;
  };
  [Number(seed), turns.length, turn.steps.length, turn.thrown ? 1 : 0].forEach(stir);
  return () => stir(0);
}

async function askScorer(api, turn, skill, random) {
  const { choice } = await api.get("bot", {
    ...positionOf(turn.rules, openTiles(turn)),
    ...turn.thrown,
    objective: "score",
    skill,
    seed: Math.floor(random() * 1e9),
  });
  return choice;
}

// Where a miss only passes the dice, steady play is to finish, and soon. `/bot` has no such aim,
// but a race gives the chance of steady play beside that of each choice, and so shows which it is:
// the nearest that is no worse. Any rival will do.
export async function askRacer(api, turn, skill, random) {
  const parameters = { rivals: startingTiles(turn.rules).join(), basis: "steady" };
  const ask = turn.thrown ? askHint : askOdds;
  const answer = await ask(api, { contest: "race", parameters }, turn);
  const choices = turn.thrown ? answer.moves : answer.throws;
  if (random() >= skill / 100) return choices[Math.floor(random() * choices.length)];
  const [steady] = answer.win_probabilities;
  return choices
    .filter((choice) => choice.win_probability > steady - SAME)
    .sort((one, other) => one.win_probability - other.win_probability)[0];
}
