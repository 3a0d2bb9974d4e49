// Lists of tiles, ascending. A tile of the back row is its number plus BACK, and a power-up is
// its kind's place plus HELD, so that one list can hold a position or a move in any game. A
// position has each power-up as often as it is held, and a move has the one that it spends.

import { KINDS } from "./powerups.js";

const BACK = 100;
const HELD = 200;

export const range = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

export const kindOf = (tile) => KINDS[tile - HELD];
export const isPowerUp = (tile) => Boolean(kindOf(tile));
export const powerUp = (kind) => KINDS.indexOf(kind) + HELD;
export const spentBy = (move) => move.find(isPowerUp);
export const onlyTiles = (tiles) => tiles.filter((tile) => !isPowerUp(tile));

export const isBack = (tile) => tile > BACK && !isPowerUp(tile);
export const frontOf = (tiles) => onlyTiles(tiles).filter((tile) => !isBack(tile));
export const numberOn = (tile) => tile % BACK;
export const backTile = (number) => number + BACK;
export const behind = (tile, { board }) => backTile(board + 1 - tile);

export const sorted = (tiles) => tiles.toSorted((a, b) => a - b);
// Each that is gone takes one away, however many there are.
export const without = (tiles, gone) =>
  gone.reduce((left, tile) => left.filter((_, at) => at !== left.indexOf(tile)), tiles);
export const includesAll = (tiles, some) => some.every((tile) => tiles.includes(tile));
export const areSame = (tiles, others) => tiles.join() === others.join();
export const toggled = (tiles, tile) =>
  tiles.includes(tile) ? without(tiles, [tile]) : sorted([...tiles, tile]);

export const startingTiles = ({ start, rows, power_ups = [] }) => [
  ...start,
  ...(rows === 2 ? start.map(backTile) : []),
  ...power_ups.map(powerUp),
];

// A back tile can be down only if the tile in front of it is.
export function withCoveredOpen(open, rules) {
  const covered = frontOf(open).map((tile) => behind(tile, rules));
  const all = startingTiles(rules);
  return without(all, without(all, [...open, ...covered]));
}

// The API gives each row its own field, `tiles` and `back_tiles` say, and the power-ups another.
const POWER_UPS_BESIDE = {
  open: "held",
  leaves: "keeps",
  tiles: "spends",
  played: "played_spends",
};

export const readRows = (answer, name) => [
  ...answer[name],
  ...(answer[`back_${name}`] ?? []).map(backTile),
  ...[answer[POWER_UPS_BESIDE[name]] ?? []].flat().map(powerUp),
];

export function writeRows(name, tiles, { rows, power_ups }) {
  const kinds = tiles.filter(isPowerUp).map(kindOf);
  return {
    [name]: frontOf(tiles),
    ...(rows === 2 && { [`back_${name}`]: tiles.filter(isBack).map(numberOn) }),
    ...(name === "open" ? power_ups && { held: kinds } : { spends: kinds.join() || undefined }),
  };
}

// Of the moves in an answer, those that the selection could become. None spends unless it does.
export const movesWith = (selected, { moves }) =>
  moves
    .map((move) => ({ ...move, tiles: readRows(move, "tiles") }))
    .filter(({ tiles }) => includesAll(tiles, selected) && spentBy(tiles) === spentBy(selected));
