// Perfect Shut the Box hints from a downloaded table, for browsers and Node. MIT licence.
// Parameters and fields have the names that the HTTP API gives them: see shutbox.d.ts.

const FORMAT_VERSIONS = [1, 2];
const POSITION = ["open", "shut", "mask"];
const BACK_POSITION = POSITION.map((name) => `back_${name}`);
const THROW = ["roll", "dice"];
const BOT = ["skill", "random"];

export class TableError extends Error {
  name = "TableError";
}

export class QuestionError extends Error {
  name = "QuestionError";

  constructor(parameter, detail) {
    super(`${parameter}: ${detail}`);
    this.parameter = parameter;
  }
}

export class Table {
  #entries = new Map();
  #positionNames;
  #readsFaces;

  static async load(url) {
    const fail = (cause) => {
      throw new TableError(`There is no table at ${url}: ${cause.message}`, { cause });
    };
    const response = await fetch(url).catch(fail);
    if (!response.ok) {
      const problem = await response.json().catch(() => null);
      fail(new Error(problem?.detail ?? `the server answered ${response.status}.`));
    }
    return new Table(await response.json().catch(fail));
  }

  constructor(download) {
    checkFormat(download);
    const { variant, objective, board, start, rows, dice_set, throws, positions } = download.start
      ? download
      : upgradeOldDownload(download);
    const [max_dice, sides] = dice_set.split("d").map(Number);
    const power_ups = download.power_ups && Object.freeze([...download.power_ups]);
    Object.assign(this, present({ variant, objective, board, rows, max_dice, sides, power_ups }));
    this.start = Object.freeze([...start]);
    this.#positionNames = POSITION.concat(rows === 2 ? BACK_POSITION : [], power_ups ? "held" : []);
    this.#readsFaces = throws.some((key) => key.includes(","));

    for (const entry of positions) {
      if (!Array.isArray(entry?.open) || !entry.best_moves || !entry.dice_counts) continue;
      this.#entries.set(keyOf(entry), entry);
    }
    const expected = (rows + 1) ** start.length * countHoldings(power_ups);
    if (this.#entries.size !== expected) {
      throw new TableError(
        `The table has ${this.#entries.size} of its ${expected} positions. Download it again.`,
      );
    }
    Object.freeze(this);
  }

  odds(position) {
    const entry = this.#find(position, []);
    const { open, back_open, held, score, best_dice_count, dice_counts } = entry;
    return copy({ open, back_open, held, score, ...figures(entry), best_dice_count, dice_counts });
  }

  bestMove(query) {
    const entry = this.#find(query, THROW);
    const key = this.#throwKey(query, entry);
    const move = moveFrom(entry, "best", (byThrow) => byThrow[key]);
    if (!move.tiles.length && !move.back_tiles?.length && !move.spends) return null;
    return this.#describe(entry, move, reasonFor(entry, key));
  }

  moves(query) {
    const entry = this.#find(query, THROW);
    checkRanked(entry, "moves");
    const key = this.#throwKey(query, entry);
    const moves = rankedMoves(entry, key).map((move, rank) =>
      this.#describe(entry, move, rank === 0 && reasonFor(entry, key)),
    );
    return moves.map((move) => withLoss(move, moves[0], this.objective));
  }

  bot(query) {
    const entry = this.#find(query, [...THROW, ...BOT]);
    checkRanked(entry, "bot");
    const [skill, random] = [readSkill(query.skill), readRandom(query.random)];
    if (THROW.every((name) => query[name] == null)) {
      return choose(rankedDiceCounts(entry), skill, random);
    }
    const moves = rankedMoves(entry, this.#throwKey(query, entry)).map((move) =>
      copy({ ...move, keeps: after(entry, move).held }),
    );
    return { turn_over: !moves.length, ...choose(moves, skill, random) };
  }

  #describe(entry, move, why) {
    const next = this.#entries.get(keyOf(after(entry, move)));
    const { open: leaves, back_open: back_leaves, held: keeps } = next;
    const next_dice_count = next.best_dice_count;
    return copy({ ...move, leaves, back_leaves, keeps, next_dice_count, ...figures(next), ...why });
  }

  #behind(tile) {
    return this.board + 1 - tile;
  }

  #find(query, otherNames) {
    checkNames(query, [...this.#positionNames, ...otherNames]);
    const open = readRow(query, POSITION, this);
    const back_open = this.rows === 2 ? readRow(query, BACK_POSITION, this) : [];
    const held = this.power_ups ? readHeld(query.held, this.power_ups) : [];
    const entry = this.#entries.get(keyOf({ open, back_open, held }));
    if (entry) return entry;
    const tile = open.find((tile) => !back_open.includes(this.#behind(tile)));
    throw new QuestionError(
      BACK_POSITION.find((name) => query[name] != null),
      `Back tile ${this.#behind(tile)} cannot be shut while tile ${tile} stands in front of it.`,
    );
  }

  #throwKey(query, entry) {
    const { roll, dice } = readThrow(query, this.max_dice, this.sides);
    const counts = entry.dice_counts;
    if (!counts.length) return roll; // a shut box has no move for any throw
    if (this.#readsFaces && !dice) {
      throw new QuestionError("dice", "This game depends on the faces, so give dice: [5, 3].");
    }
    const fits = (count) =>
      dice ? count === dice.length : count <= roll && roll <= count * this.sides;
    // A download has no entry for a forbidden throw, which must not pass for a throw with no move.
    if (!counts.some(fits)) {
      throw new QuestionError(
        dice ? "dice" : "roll",
        `That throw cannot be made here: the number of dice must be ${counts.join(" or ")}.`,
      );
    }
    return this.#readsFaces ? ascending(dice).join() : roll;
  }
}

function checkFormat(download) {
  const { format_version, variant, positions } = download ?? {};
  if (format_version !== undefined && !FORMAT_VERSIONS.includes(format_version)) {
    throw new TableError(
      `This module reads format_version ${FORMAT_VERSIONS.join(" or ")}, not ` +
        `${quote(format_version)}.`,
    );
  }
  if (!format_version || typeof variant !== "string" || !Array.isArray(positions)) {
    throw new TableError(
      `Give the parsed JSON of a table download, not ${quote(download)}. ` +
        "For an address, use Table.load.",
    );
  }
}

function checkRanked(entry, method) {
  if (entry.ranked_moves) return;
  throw new TableError(
    `table.${method} needs every legal move, and this table has only the best. ` +
      "Download it with ranked=true, or make it with shutbox table --ranked.",
  );
}

/** Older downloads leave the board and the dice to the game's id. No other code knows a rule. */
function upgradeOldDownload(download) {
  const [tiles, oneDie = "", moves] = download.variant.split("-");
  const board = Number(tiles);
  // The oldest, from before the house rules, also lack the fields that are given defaults here.
  const { dice_set = "2d6", rows = 1 } = download;
  // One key with a comma is enough to say that the faces matter.
  const { throws = ["match_dice", "thai"].includes(moves) ? ["1,1"] : [] } = download;
  const [most, sides] = dice_set.split("d").map(Number);
  const limit = download.one_die_limit ?? sides;
  const enoughFor = (number) => Math.min(most, Math.ceil(number / limit));

  function diceCounts({ open, back_open = [] }) {
    const covered = open.map((tile) => board + 1 - tile);
    const exposed = [...open, ...without(back_open, covered)];
    if (!exposed.length) return [];
    const fewest = {
      high_shut: enoughFor(Math.max(...exposed)),
      low_total: enoughFor(sum(exposed)),
      any_time: 1,
      never: most,
    }[oneDie.replace("_forced", "")];
    return between(fewest, oneDie.endsWith("_forced") ? fewest : most);
  }

  const positions = download.positions
    .filter((entry) => Array.isArray(entry?.open))
    .map((entry) => ({ ...entry, dice_counts: diceCounts(entry) }));
  return { ...download, board, start: between(1, board), rows, dice_set, throws, positions };
}

// Positions and moves. Each has only the parts that its game has.

function keyOf({ open, back_open = [], held = [] }) {
  return `${maskOf(open)} ${maskOf(back_open)} ${[...held].sort()}`;
}

function countHoldings(power_ups = []) {
  return [...new Set(power_ups)].reduce((ways, kind) => ways * (1 + countOf(kind, power_ups)), 1);
}

/** A download keeps each part of its "best" and its "ranked" moves in a field of its own. */
function moveFrom(entry, list, pick) {
  const part = (field, none) => entry[field] && (pick(entry[field]) ?? none);
  return {
    tiles: part(`${list}_moves`, []),
    back_tiles: part(`back_${list}_moves`, []),
    spends: part(`${list}_spends`, null),
    ...part(`${list}_details`),
  };
}

/** Best first. */
function rankedMoves(entry, key) {
  const moveAt = (_, rank) => moveFrom(entry, "ranked", (byThrow) => byThrow[key]?.[rank]);
  return (entry.ranked_moves[key] ?? []).map(moveAt);
}

function after({ open, back_open, held }, { tiles, back_tiles, spends }) {
  return {
    open: without(open, tiles),
    back_open: back_open && without(back_open, back_tiles),
    held: held && without(held, [spends]),
  };
}

function figures({ shut_probability, expected_score, exact }) {
  return { shut_probability, expected_score, ...(exact && { exact }) };
}

/** Older downloads have reasons without codes. */
function reasonFor({ reasons, reason_codes }, key) {
  return {
    ...(reasons && { reason: reasons[key] }),
    ...(reason_codes && { reason_code: reason_codes[key] }),
  };
}

// Losses

function withLoss(move, best, objective) {
  const [figure, higher, lower] =
    objective === "score" ? ["expected_score", move, best] : ["shut_probability", best, move];
  // A table's figures are correctly rounded, so a tie gives exactly 0 and nothing gives less.
  const loss = higher[figure] - lower[figure];
  if (!move.exact) return { ...move, loss };
  const fraction = subtractFractions(higher.exact[figure], lower.exact[figure]);
  return { ...move, loss, exact: { ...move.exact, loss: fraction } };
}

/** Fractions are text in lowest terms, such as "5/24" or "0". Their parts outgrow a Number. */
function subtractFractions(...fractions) {
  const [[a, b = 1n], [c, d = 1n]] = fractions.map((text) => text.split("/").map(BigInt));
  const [top, bottom] = [a * d - c * b, b * d];
  const common = gcd(top, bottom);
  return common === bottom ? `${top / common}` : `${top / common}/${bottom / common}`;
}

// The bot

/** The best first, and then from the most dice to the fewest, as /bot lists them. */
function rankedDiceCounts({ dice_counts, best_dice_count }) {
  if (!dice_counts.length) return [];
  const others = without(dice_counts, [best_dice_count]).reverse();
  return [best_dice_count, ...others].map((dice_count) => ({ dice_count }));
}

/** It takes the first option `skill` percent of the time, and otherwise picks evenly among all. */
function choose(options, skill, random) {
  if (!options.length) return { choices: [], choice: null };
  // Whole weights add up exactly, so rounding never draws a choice that has no chance.
  const weights = options.map((_, rank) => 100 - skill + (rank === 0 ? skill * options.length : 0));
  const total = sum(weights);
  const choices = options.map((each, rank) => ({ ...each, probability: weights[rank] / total }));
  const drawn = random() * total;
  let passed = 0;
  return { choices, choice: choices.find((_, rank) => (passed += weights[rank]) > drawn) };
}

// Reading a question

function checkNames(query, known) {
  if (typeof query !== "object" || query === null || Symbol.iterator in query) {
    throw new QuestionError("open", `Give an object, as in {open: [1, 2]}, not ${quote(query)}.`);
  }
  const unknown = Object.keys(query).find((name) => !known.includes(name) && query[name] != null);
  if (unknown !== undefined) {
    throw new QuestionError(unknown, `It is not a parameter here. Use ${known.join(", ")}.`);
  }
}

/** The open tiles of one row, from exactly one of its three parameters. */
function readRow(query, [open, shut, mask], { board, start }) {
  const given = [open, shut, mask].filter((name) => query[name] != null);
  if (given.length !== 1) {
    throw new QuestionError(given[1] ?? open, `Give exactly one of ${open}, ${shut} and ${mask}.`);
  }
  const [name] = given;
  const all = between(1, board);
  if (name === shut) return without(start, readTiles(name, query[name], all, start));
  const tiles = (name === mask ? readMask : readTiles)(name, query[name], all, start);
  const [never] = without(tiles, start);
  if (never) {
    throw new QuestionError(name, `Tile ${never} is never open: a turn starts with ${start}.`);
  }
  return tiles;
}

function readMask(name, value, all) {
  const bits = readWhole(name, value, 0, maskOf(all));
  return all.filter((tile) => bits & maskOf([tile]));
}

function readTiles(name, value, all, start) {
  const items = readList(name, value);
  if (items.length === 1 && items[0] === "all") return start;
  if (items.length === 1 && items[0] === "none") return [];
  const isRow =
    items.some((item) => item === 0 || typeof item === "boolean") ||
    (items.length === all.length && items.every((item) => item === 1));
  if (isRow) return readFlags(name, items, all);

  const tiles = items.flatMap((item) => {
    const ends = typeof item === "string" && /^\d+-\d+$/.test(item) ? item.split("-") : [item];
    const first = readWhole(name, ends[0], 1, all.length);
    return between(first, readWhole(name, ends.at(-1), first, all.length));
  });
  const twice = tiles.find((tile, index) => tiles.indexOf(tile) !== index);
  if (twice) throw new QuestionError(name, `Tile ${twice} is listed twice. List each tile once.`);
  return tiles;
}

function readFlags(name, flags, all) {
  if (flags.length !== all.length) {
    throw new QuestionError(
      name,
      `A list with 0, true or false is a row with one entry for each tile: ${all.length}, not ` +
        `${flags.length}. Tiles count from 1.`,
    );
  }
  const spellings = [
    (flag) => typeof flag === "boolean",
    (flag) => flag === 0 || flag === 1,
    (flag, index) => flag === 0 || flag === index + 1,
  ];
  if (!spellings.some((isSpelled) => flags.every(isSpelled))) {
    throw new QuestionError(
      name,
      "A row is all true and false, or all 1 and 0, or has each tile's own number or 0.",
    );
  }
  return all.filter((tile) => flags[tile - 1]);
}

function readHeld(value, power_ups) {
  if (value == null) {
    throw new QuestionError("held", 'Give the unspent power-ups, as a list, "all" or "none".');
  }
  const held = readList("held", value);
  if (held.length === 1 && held[0] === "all") return power_ups;
  if (held.length === 1 && held[0] === "none") return [];
  const extra = without(held, power_ups);
  if (!extra.length) return held;
  throw new QuestionError(
    "held",
    `It lists ${quote(extra[0])} more often than the game gives it: ${power_ups.join(", ")}.`,
  );
}

function readThrow(query, maxDice, sides) {
  const roll = query.roll == null ? null : readWhole("roll", query.roll, 1, maxDice * sides);
  if (query.dice == null) {
    if (roll) return { roll };
    throw new QuestionError("roll", "Give the throw as roll: 8 or as dice: [5, 3].");
  }
  const dice = readList("dice", query.dice).map((face) => readWhole("dice", face, 1, sides));
  if (dice.length < 1 || dice.length > maxDice) {
    throw new QuestionError("dice", `Give 1 to ${maxDice} faces, not ${dice.length}.`);
  }
  if (roll && roll !== sum(dice)) {
    throw new QuestionError("dice", `They add up to ${sum(dice)}, but roll is ${roll}.`);
  }
  return { roll: sum(dice), dice };
}

function readSkill(skill) {
  if (skill != null) return readWhole("skill", skill, 0, 100);
  throw new QuestionError("skill", "Give how often the bot plays its best, in percent: skill: 60.");
}

/** The caller's source of chance, with a check on each number that it gives. */
function readRandom(given) {
  const random = given ?? Math.random;
  if (typeof random !== "function") {
    throw new QuestionError("random", `Give a function like Math.random, not ${quote(random)}.`);
  }
  return () => {
    const number = random();
    if (typeof number === "number" && number >= 0 && number < 1) return number;
    throw new QuestionError(
      "random",
      `It must return a number that is at least 0 and less than 1, not ${quote(number)}.`,
    );
  };
}

/** The items of an iterable, or of text with commas or spaces between them. */
function readList(name, value) {
  if (typeof value === "string") {
    const items = value.split(/[\s,;]+/).filter(Boolean);
    // Commas alone must not pass for a shut box.
    return items.length || !value.trim() ? items.map(fromText) : [value];
  }
  // A lone number is refused: as tiles it may be a mask, and as dice a total.
  if (!value[Symbol.iterator]) {
    throw new QuestionError(name, `Give a list, as in [1, 2], not ${quote(value)}.`);
  }
  return Array.from(value, fromText);
}

function readWhole(name, value, least, most) {
  const number = fromText(value);
  if (Number.isInteger(number) && number >= least && number <= most) return number;
  throw new QuestionError(name, `${quote(value)} is not a whole number from ${least} to ${most}.`);
}

/** Pages keep numbers and flags as text, in inputs and data attributes. */
function fromText(value) {
  if (typeof value !== "string") return value;
  const text = value.normalize("NFKC").trim().toLowerCase();
  if (text === "true" || text === "false") return text === "true";
  return /^(\d\d?|[1-9]\d*)$/.test(text) ? Number(text) : text; // "000000001" is not tile 1
}

function quote(value) {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (Array.isArray(value)) return "an array";
  if (value instanceof Promise) return "a promise";
  if (typeof value === "bigint") return `${value}n`;
  return Object(value) === value ? "that object" : String(value);
}

const ascending = (numbers) => [...numbers].sort((a, b) => a - b);
const between = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
const copy = (fields) => structuredClone(present(fields));
const countOf = (item, items) => items.filter((each) => each === item).length;
const gcd = (a, b) => (b ? gcd(b, a % b) : a);
const maskOf = (tiles) => sum(tiles.map((tile) => 1 << (tile - 1)));
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

const present = (fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));

/** An item that repeats is taken out only as often as it is listed. */
const without = (items, removed) =>
  items.filter((item, at) => countOf(item, items.slice(0, at)) >= countOf(item, removed));
