// Perfect hints from a downloaded table, with no server. `hint` works in a browser too.
//
//   curl -o table.json http://127.0.0.1:8000/variants/9-high_shut-any-sum/table.json
//   node examples/offline_hints.mjs table.json 1,3,5,8 5,3

import { readFileSync } from "node:fs";

const ascending = (numbers) => [...numbers].sort((a, b) => a - b);
const find = (table, tiles) => table.positions.find(({ open }) => `${open}` === `${ascending(tiles)}`);

/** The tiles to shut, or null if the throw has no move. */
function hint(table, openTiles, dice) {
  const position = find(table, openTiles);
  const facesMatter = table.throws.some((key) => key.includes(","));
  const key = facesMatter ? ascending(dice).join() : dice.reduce((sum, face) => sum + face);
  return position.best_moves[key] ?? null;
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

function numbers(text, most) {
  const items = text.split(",").map(Number);
  const isValid = items.every((item) => Number.isInteger(item) && item >= 1 && item <= most);
  return isValid ? items : fail(`Give numbers from 1 to ${most} with commas between, not ${text}.`);
}

const [file, open, dice] = process.argv.slice(2);
if (!dice) fail("Usage: node offline_hints.mjs TABLE.json OPEN_TILES DICE");
const table = JSON.parse(readFileSync(file, "utf8"));
const isPlain = table.format_version === 1 && table.start && !(table.rows > 1);
if (!isPlain) fail("Give a fresh download of a game of one row, without power-ups.");
const openTiles = numbers(open, table.board);
const faces = numbers(dice, Number(table.dice_set.split("d")[1]));
const counts = find(table, openTiles)?.dice_counts ?? fail(`Give some of ${table.start}, once each.`);
if (!counts.includes(faces.length)) fail(`The number of dice must be ${counts.join(" or ")}.`);
const tiles = hint(table, openTiles, faces);
console.log(tiles ? `Shut ${tiles.join(", ")}.` : "No move.");
