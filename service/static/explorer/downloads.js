// The key to a table's downloads.

import { el, pairs } from "./dom.js";

const ROW = {
  open: "The open tiles. With two rows, those of the front row.",
  back_open:
    "With two rows, the open back tiles. That row runs the other way: with 9 tiles, front 1 covers back 9, front 2 covers back 8, and so on. A back tile can be shut once its front tile is, even in the same move.",
  held: "With power-ups, those that are unspent. The same tiles have a row for each holding.",
  score: "The score if the turn ends there.",
  shut_probability:
    "The chance of shutting the box from there, from 0 to 1, if you follow the table.",
  expected_score: "The average final score, if you follow the table.",
  best_dice_count: "How many dice to throw. A shut box has none in CSV, null in JSON and 0 in npz.",
};

const CSV = {
  "mask, back_mask":
    "The tiles of open, and of back_open, as one number: tile 1 counts 1, tile 2 counts 2, tile 3 counts 4, and so on.",
  "move_7, …":
    "The tiles to shut for a total of 7. With one row and no power-ups, it is empty if there is no move, or if that throw is not allowed there.",
  "move_3_4, move_4, …":
    "Where the faces matter, the columns go by faces and not by totals: move_3_4 is for a 3 and a 4, and move_4 is for a single die that shows 4.",
  "back_move_7, …":
    "With two rows, shut these back tiles together with the front tiles in move_7. Either may be empty, and there is no move only if both are.",
  "spends_7, spends_3_4, …":
    "The power-up that the move spends, if any. There is no move only if both move_7 and spends_7 are empty.",
};

const JSON_FILE = {
  format_version: "1, or 2 for a game with power-ups.",
  "variant, objective": "The game's id, and what the table plays for: shut or score.",
  "board, rows, start":
    "How many tiles a row of the box has, how many rows, and the front tiles that start open.",
  "dice_set, one_die_limit, operations":
    "The dice, such as 2d6 for two of 6 sides, the limit in the rule for throwing one die, and the arithmetic that is allowed.",
  power_ups: "The power-ups that a turn starts with, if the game has any.",
  throws:
    "The key of each throw: its total, such as “7”, or where the faces matter, those from the lowest up, such as “3,4”.",
  positions: "The rows.",
};

const JSON_ROW = {
  dice_counts: "The numbers of dice that may be thrown there.",
  best_moves:
    "The tiles to shut, by the throw's key. A key is absent if there is no move, or if that throw is not allowed there.",
  back_best_moves: "With two rows, the back tiles to shut with them. Either list may be empty.",
  best_spends:
    "With power-ups, the one that each move spends, or null. A life or a re-throw shuts no tiles.",
  best_details: "For each move that spends a nudge, nudged has the dice as it turns them.",
};

const NPZ = {
  "best_move, back_best_move":
    "The tiles to shut, as masks, with a column for each entry of throws. A row's own tiles are in mask and back_mask.",
  held: "How many lives, re-throws, nudges and wilds are unspent, in that order.",
  best_spends: "Which of those a move spends, from 1 to 4, or 0 for none.",
};

const KEY = {
  "In a row of CSV or JSON": ROW,
  "CSV also has": CSV,
  "A row of JSON also has": JSON_ROW,
  "At the top of JSON": JSON_FILE,
  "npz has most of these as arrays, and also": NPZ,
};

export const keyToDownloads = () =>
  Object.entries(KEY).flatMap(([heading, terms]) => [
    el("h3", {}, heading),
    pairs("key", ...Object.entries(terms)),
  ]);
