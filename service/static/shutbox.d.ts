// Perfect Shut the Box hints from a downloaded table, for browsers and Node. MIT licence.

/**
 * Tile numbers in any order, or `"all"`, `"none"` or text such as `"1-3,9"`. Or a row with one
 * entry for each tile from tile 1: all true or false, all 1 or 0, or the tile's own number or 0.
 * `"all"` is the table's `start`. A tile outside it may be listed as shut, but not as open.
 */
export type Tiles = Iterable<number | boolean | string>;

/** Exactly one of `open`, `shut` and `mask`. With two rows, also one of their `back_` twins. */
export interface Position {
  open?: Tiles;
  shut?: Tiles;
  /** Bit t - 1 is set when tile t is open. */
  mask?: number;
  back_open?: Tiles;
  back_shut?: Tiles;
  back_mask?: number;
}

/** The total or the faces. A game whose moves depend on the faces needs `dice`. */
export type Throw = { roll: number | string } | { dice: Iterable<number | string> };

/** What perfect play for the table's objective gives from here on. */
export interface Figures {
  shut_probability: number;
  expected_score: number;
  /** The same as fractions, such as `"5/24"`, if the table was downloaded with `exact`. */
  exact?: { shut_probability: string; expected_score: string };
}

export interface Odds extends Figures {
  open: number[];
  /** Only with two rows. */
  back_open?: number[];
  /** The score if the turn ends here. */
  score: number;
  /** How many dice to throw, or null if the box is shut. */
  best_dice_count: number | null;
  /** The numbers of dice that the rules allow here, fewest first. */
  dice_counts: number[];
}

export interface Move extends Figures {
  /** The tiles to shut. With two rows these are the front ones, and there may be none. */
  tiles: number[];
  /** The tiles that stay open. */
  leaves: number[];
  /** Only with two rows. */
  back_tiles?: number[];
  /** Only with two rows. */
  back_leaves?: number[];
  /** How many dice to throw next, or null if the move shuts the box. */
  next_dice_count: number | null;
}

/** One game's whole table. */
export class Table {
  /**
   * Fetches a JSON download. The address is text or a `URL`, which is given by its shape here so
   * that a project needs neither the DOM's types nor Node's.
   * @throws {TableError}
   */
  static load(url: string | { readonly href: string; toJSON(): string }): Promise<Table>;

  /**
   * Takes a JSON download that is already parsed.
   * @throws {TableError}
   */
  constructor(download: object);

  /** The game's id. */
  readonly variant: string;
  /** What the hints play for: the best chance of shutting the box, or the lowest mean score. */
  readonly objective: "shut" | "score";
  /** The number of tiles in a row. */
  readonly board: number;
  /** The tiles of a row that are open as a turn starts, ascending. */
  readonly start: readonly number[];
  readonly rows: 1 | 2;
  /** The number of dice in the game. */
  readonly max_dice: number;
  /** The number of sides of each die. */
  readonly sides: number;

  /**
   * A position before the throw.
   * @throws {QuestionError}
   */
  odds(position: Position): Odds;

  /**
   * The best move for a throw, or null if it has none and the turn is over.
   * @throws {QuestionError}
   */
  bestMove(query: Position & Throw): Move | null;
}

/** The table could not be fetched, or is not a whole JSON download. */
export class TableError extends Error {}

/** The position or the throw is unclear, or cannot arise in this game. */
export class QuestionError extends Error {
  constructor(parameter: string, detail: string);
  /** The parameter at fault. */
  readonly parameter: string;
}
