// Lists of tiles, ascending. A tile of the back row is its number plus BACK, so that one list can
// hold a position or a move on either kind of box.

const BACK = 100;

export const range = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

export const isBack = (tile) => tile > BACK;
export const numberOn = (tile) => tile % BACK;
export const backTile = (number) => number + BACK;
export const behind = (tile, { board }) => backTile(board + 1 - tile);

export const sorted = (tiles) => tiles.toSorted((a, b) => a - b);
export const without = (tiles, gone) => tiles.filter((tile) => !gone.includes(tile));
export const includesAll = (tiles, some) => some.every((tile) => tiles.includes(tile));
export const areSame = (tiles, others) => tiles.join() === others.join();
export const toggled = (tiles, tile) =>
  tiles.includes(tile) ? without(tiles, [tile]) : sorted([...tiles, tile]);

export const startingTiles = ({ start, rows }) =>
  rows === 2 ? [...start, ...start.map(backTile)] : start;

// A back tile can be down only if the tile in front of it is.
export function withCoveredOpen(open, rules) {
  const covered = open.filter((tile) => !isBack(tile)).map((tile) => behind(tile, rules));
  return startingTiles(rules).filter((tile) => open.includes(tile) || covered.includes(tile));
}

// The API gives each row its own field: `tiles` and `back_tiles`, say.
export const readRows = (answer, name) => [
  ...answer[name],
  ...(answer[`back_${name}`] ?? []).map(backTile),
];

export const writeRows = (name, tiles, { rows }) => ({
  [name]: tiles.filter((tile) => !isBack(tile)),
  ...(rows === 2 && { [`back_${name}`]: tiles.filter(isBack).map(numberOn) }),
});
