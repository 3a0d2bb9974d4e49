// Compiles only if the package's declarations are found, and runs only if they match the module.

import { QuestionError, Table, TableError } from "shutbox";
import type { BotsDice, BotsMove, DiceChoice, Move, MoveChoice, Odds, RankedMove } from "shutbox";

declare const process: { argv: string[] };

function checkFields<T extends object>(actual: T, declared: Record<keyof T, 1>) {
  const [has, wanted] = [actual, declared].map((fields) => Object.keys(fields).sort().join());
  if (has !== wanted) throw new Error(`The module gives ${has} but declares ${wanted}.`);
}

// Two rows and every option, so that every optional field is there.
const table = await Table.load(new URL(process.argv[2]));
const position = { open: new Set([1, 2]), back_shut: [false, false, false, false] };
const figures = { shut_probability: 1, expected_score: 1, exact: 1 } as const;

checkFields<Omit<Table, "odds" | "bestMove" | "moves" | "bot">>(table, {
  variant: 1, objective: 1, board: 1, start: 1, rows: 1, max_dice: 1, sides: 1,
});
checkFields<Odds>(table.odds(position), {
  ...figures, open: 1, back_open: 1, score: 1, best_dice_count: 1, dice_counts: 1,
});

const thrown = { ...position, dice: [2, 1] };
const move = {
  ...figures, tiles: 1, leaves: 1, back_tiles: 1, back_leaves: 1, next_dice_count: 1, reason: 1,
  reason_code: 1,
} as const;
checkFields<Move>(table.bestMove(thrown)!, move);
const [best] = table.moves(thrown);
checkFields<RankedMove>(best, { ...move, loss: 1 });
checkFields(best.exact!, { shut_probability: 1, expected_score: 1, loss: 1 });

const botsDice = table.bot({ ...position, skill: 60 });
checkFields<BotsDice>(botsDice, { choices: 1, choice: 1 });
checkFields<DiceChoice>(botsDice.choice!, { dice_count: 1, probability: 1 });
const botsMove = table.bot({ ...thrown, skill: 60, random: () => 0.5 });
checkFields<BotsMove>(botsMove, { turn_over: 1, choices: 1, choice: 1 });
checkFields<MoveChoice>(botsMove.choice!, { tiles: 1, back_tiles: 1, probability: 1 });

try {
  // @ts-expect-error: there is no throw
  table.bestMove(position);
} catch (error) {
  if (error instanceof QuestionError && !(error instanceof TableError)) console.log(error.message);
}
