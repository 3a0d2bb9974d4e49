// Compiles only if the package's declarations are found, and runs only if they match the module.

import { QuestionError, Table, TableError } from "shutbox";
import type { BotsDice, BotsMove, DiceChoice, Move, MoveChoice, Odds, RankedMove } from "shutbox";

declare const process: { argv: string[] };

function checkFields<T extends object>(actual: T, declared: Record<keyof T, 1>) {
  const [has, wanted] = [actual, declared].map((fields) => Object.keys(fields).sort().join());
  if (has !== wanted) throw new Error(`The module gives ${has} but declares ${wanted}.`);
}

// Two rows, power-ups and every option, so that every optional field is in one table or the other.
type TwoRows<T> = Omit<T, "power_ups" | "held" | "spends" | "keeps" | "nudged">;
type Powered<T> = Omit<T, `back_${string}`>;
const table = await Table.load(new URL(process.argv[2]));
const powered = await Table.load(process.argv[3]);
const position = { open: new Set([1, 2]), back_shut: [false, false, false, false] };
const figures = { shut_probability: 1, expected_score: 1, exact: 1 } as const;

type Game = Omit<Table, "odds" | "bestMove" | "moves" | "bot">;
const game = {
  variant: 1, objective: 1, board: 1, start: 1, rows: 1, max_dice: 1, sides: 1,
} as const;
checkFields<TwoRows<Game>>(table, game);
const odds = { ...figures, open: 1, score: 1, best_dice_count: 1, dice_counts: 1 } as const;
checkFields<TwoRows<Odds>>(table.odds(position), { ...odds, back_open: 1 });

const thrown = { ...position, dice: [2, 1] };
const anyMove = {
  ...figures, tiles: 1, leaves: 1, next_dice_count: 1, reason: 1, reason_code: 1,
} as const;
const move = { ...anyMove, back_tiles: 1, back_leaves: 1 } as const;
checkFields<TwoRows<Move>>(table.bestMove(thrown)!, move);
const [best] = table.moves(thrown);
checkFields<TwoRows<RankedMove>>(best, { ...move, loss: 1 });
checkFields(best.exact!, { shut_probability: 1, expected_score: 1, loss: 1 });

const botsDice = table.bot({ ...position, skill: 60 });
checkFields<BotsDice>(botsDice, { choices: 1, choice: 1 });
checkFields<DiceChoice>(botsDice.choice!, { dice_count: 1, probability: 1 });
const botsMove = table.bot({ ...thrown, skill: 60, random: () => 0.5 });
checkFields<BotsMove>(botsMove, { turn_over: 1, choices: 1, choice: 1 });
checkFields<TwoRows<MoveChoice>>(botsMove.choice!, { tiles: 1, back_tiles: 1, probability: 1 });

const holding = { open: [4], held: powered.power_ups };
const stuck = { ...holding, dice: [2, 1] };
const nudge = { tiles: 1, spends: 1, keeps: 1, nudged: 1 } as const;
checkFields<Game>(powered, { ...game, power_ups: 1 });
checkFields<Powered<Odds>>(powered.odds(holding), { ...odds, held: 1 });
checkFields<Powered<Move>>(powered.bestMove(stuck)!, { ...anyMove, ...nudge });
const { choice } = powered.bot({ ...stuck, skill: 60 });
checkFields<Powered<MoveChoice>>(choice!, { ...nudge, probability: 1 });

try {
  // @ts-expect-error: there is no throw
  table.bestMove(position);
} catch (error) {
  if (error instanceof QuestionError && !(error instanceof TableError)) console.log(error.message);
}
