// Perfect Shut the Box hints from a downloaded table, for browsers and Node. MIT licence.

/**
 * Tile numbers in any order, or `"all"`, `"none"` or text such as `"1-3,9"`. Or a row with one
 * entry for each tile from tile 1: all true or false, all 1 or 0, or the tile's own number or 0.
 * `"all"` is the table's `start`. A tile outside it may be listed as shut, but not as open.
 */
export type Tiles = Iterable<number | boolean | string>;

export type PowerUp = "life" | "rethrow" | "nudge" | "wild";

/** Exactly one of `open`, `shut` and `mask`. With two rows, also one of their `back_` twins. */
export interface Position {
  open?: Tiles;
  shut?: Tiles;
  /** Bit t - 1 is set when tile t is open. */
  mask?: number;
  back_open?: Tiles;
  back_shut?: Tiles;
  back_mask?: number;
  /**
   * The unspent power-ups in any order, or `"all"`, `"none"` or text such as `"life,wild"`.
   * A game with power-ups requires it, and any other refuses it.
   */
  held?: Iterable<string>;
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
  /** Only with power-ups. */
  held?: PowerUp[];
  /** The score if the turn ends here. */
  score: number;
  /** How many dice to throw, or null if the box is shut. */
  best_dice_count: number | null;
  /** The numbers of dice that the rules allow here, fewest first. */
  dice_counts: number[];
}

/** The fact that a reason gives, for wording it in another language. */
export type ReasonCode =
  | "only_move"
  | "tie"
  | "shuts_box"
  | "more_playable"
  | "easier_tiles"
  | "smaller_total"
  | "uncovers_more"
  | "keeps_more"
  | "keeps_power_up"
  | "better_odds";

/** What a player does with a throw. */
export interface Play {
  /** The front tiles to shut. With two rows or power-ups, there may be none. */
  tiles: number[];
  /** Only with two rows. */
  back_tiles?: number[];
  /** Only with power-ups: the one that it spends, or null if it is free. */
  spends?: PowerUp | null;
  /** Only with power-ups: those that are still unspent. */
  keeps?: PowerUp[];
  /** Only for a nudge: the faces once a die is turned. */
  nudged?: number[];
}

export interface Move extends Play, Figures {
  /** The tiles that stay open. */
  leaves: number[];
  /** Only with two rows. */
  back_leaves?: number[];
  /** How many dice to throw next, or null if the move shuts the box. */
  next_dice_count: number | null;
  /** Why this is the best move. Only the best has it, in a table downloaded with `explain`. */
  reason?: string;
  /** Beside `reason`, unless the download is older than the codes. */
  reason_code?: ReasonCode;
}

export interface RankedMove extends Move {
  /** How much worse than the best move it is, in the table's objective. It is 0 for a tie. */
  loss: number;
  /** The same as fractions, if the table was downloaded with `exact`. */
  exact?: { shut_probability: string; expected_score: string; loss: string };
}

export interface Bot {
  /** How often it plays its best and not at random, as a whole percentage from 0 to 100. */
  skill: number | string;
  /** Gives a number that is at least 0 and less than 1. The default is `Math.random`. */
  random?: () => number;
}

export interface DiceChoice {
  dice_count: number;
  probability: number;
}

export interface MoveChoice extends Play {
  probability: number;
}

export interface BotsDice {
  /** Every number of dice that may be thrown, best first. */
  choices: DiceChoice[];
  /** The one that was drawn, or null if the box is shut. */
  choice: DiceChoice | null;
}

export interface BotsMove {
  /** Whether the throw has no move. */
  turn_over: boolean;
  /** Every legal move, best first. */
  choices: MoveChoice[];
  /** The one that was drawn, or null if the turn is over. */
  choice: MoveChoice | null;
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
  /** Those held as a turn starts, if the game has any. */
  readonly power_ups?: readonly PowerUp[];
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

  /**
   * Every legal move for a throw, best first. With none, the turn is over.
   * @throws {QuestionError}
   * @throws {TableError} unless the table was downloaded with `ranked`
   */
  moves(query: Position & Throw): RankedMove[];

  /**
   * A computer player's move for a throw.
   * @throws {QuestionError}
   * @throws {TableError} unless the table was downloaded with `ranked`
   */
  bot(query: Position & Throw & Bot): BotsMove;

  /**
   * How many dice a computer player throws.
   * @throws {QuestionError}
   * @throws {TableError} unless the table was downloaded with `ranked`
   */
  bot(query: Position & Bot): BotsDice;
}

/** The table could not be fetched, is not a whole JSON download, or lacks what a call needs. */
export class TableError extends Error {}

/** A parameter is unclear, or the position or the throw cannot arise in this game. */
export class QuestionError extends Error {
  constructor(parameter: string, detail: string);
  /** The parameter at fault. */
  readonly parameter: string;
}
