// Perfect hints from a downloaded table, with no server. `hint` works in a browser too.
//
//   curl -o table.json http://127.0.0.1:8000/variants/9-high_shut-any-sum/table.json
//   node examples/offline_hints.mjs table.json 1,3,5,8 5,3

import { readFileSync } from "node:fs";

/** The tiles to shut, or null if the throw has no move. */
function hint(table, openTiles, dice) {
  const mask = openTiles.reduce((bits, tile) => bits | (1 << (tile - 1)), 0);
  const facesMatter = /-(match_dice|thai)-/.test(table.variant);
  const key = facesMatter ? [...dice].sort().join() : dice.reduce((sum, face) => sum + face);
  return table.positions[mask].best_moves[key] ?? null;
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
if (dice.split(",").length > 2) fail("Give one die or two.");
const table = JSON.parse(readFileSync(file, "utf8"));
const tiles = hint(table, numbers(open, Math.log2(table.positions.length)), numbers(dice, 6));
console.log(tiles ? `Shut ${tiles.join(", ")}.` : "No move.");
