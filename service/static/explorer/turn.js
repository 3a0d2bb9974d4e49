// One player's turn: the tiles that it started from, the moves played, and the throw in hand.
// A throw is `{dice}` or `{roll}`, and a step is a throw with the `tiles` that it shut.
// `aside` has the tiles that were shut under earlier rules, and that this box cannot have down.

import { plainId } from "./powerups.js";
import { areSame, onlyTiles, range, startingTiles, without, writeRows } from "./tiles.js";

export const newTurn = (rules, start = startingTiles(rules)) => ({
  rules,
  start,
  steps: [],
  thrown: undefined,
  selected: [],
  aside: [],
  isSettingUp: false,
});

export const openTiles = ({ start, steps }) =>
  steps.reduce((open, step) => without(open, step.tiles), start);

export const isBoxShut = (turn) => onlyTiles(openTiles(turn)).length === 0;

export const throwOf = ({ dice, roll }) => (dice ? { dice } : { roll });

export const isSameStep = (one, other) =>
  one.roll === other.roll &&
  String(one.dice) === String(other.dice) &&
  areSame(one.tiles, other.tiles);

export const withThrow = (turn, thrown) => ({ ...turn, thrown, selected: [] });

export const withMove = (turn, tiles) =>
  withThrow({ ...turn, steps: [...turn.steps, { ...turn.thrown, tiles }] }, undefined);

// The same tiles and throw, as the start of a turn.
export const withoutSteps = (turn) => ({ ...turn, start: openTiles(turn), steps: [] });

export function stepBack(turn) {
  if (turn.selected.length > 0) return withThrow(turn, turn.thrown);
  if (turn.thrown) return withThrow(turn, undefined);
  if (turn.steps.length === 0) return turn;
  return withThrow({ ...turn, steps: turn.steps.slice(0, -1) }, throwOf(turn.steps.at(-1)));
}

export const canStepBack = (turn) => stepBack(turn) !== turn;

// A custom game's id is its name, and every other id has hyphens.
export const isCustom = (rules) => !plainId(rules).includes("-");

export function diceOf({ dice_set }) {
  const [count, sides] = dice_set.split("d").map(Number);
  return { count, sides };
}

export const randomThrow = (rules, count, random = Math.random) => ({
  dice: range(1, count).map(() => 1 + Math.floor(random() * diceOf(rules).sides)),
});

// As the API's parameters.

export const positionOf = (rules, open) => ({
  variant: rules.id,
  ...writeRows("open", open, rules),
});

export const stepsOf = (rules, steps) =>
  steps.map((step) => ({ ...throwOf(step), ...writeRows("tiles", step.tiles, rules) }));
