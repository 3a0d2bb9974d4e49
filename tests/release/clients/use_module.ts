// Compiles only if the package's declarations are found, and runs only if they match the module.

import { type Move, type Odds, QuestionError, Table, TableError } from "shutbox";

declare const process: { argv: string[] };

function checkFields<T extends object>(actual: T, declared: Record<keyof T, 1>) {
  const [has, wanted] = [actual, declared].map((fields) => Object.keys(fields).sort().join());
  if (has !== wanted) throw new Error(`The module gives ${has} but declares ${wanted}.`);
}

// Two rows and exact=true, so that every optional field is there.
const table = await Table.load(new URL(process.argv[2]));
const position = { open: new Set([1, 2]), back_shut: [false, false, false, false] };
const figures = { shut_probability: 1, expected_score: 1, exact: 1 } as const;

checkFields<Omit<Table, "odds" | "bestMove">>(table, {
  variant: 1, objective: 1, board: 1, start: 1, rows: 1, max_dice: 1, sides: 1,
});
checkFields<Odds>(table.odds(position), {
  ...figures, open: 1, back_open: 1, score: 1, best_dice_count: 1, dice_counts: 1,
});
checkFields<Move>(table.bestMove({ ...position, dice: [3, 2] })!, {
  ...figures, tiles: 1, leaves: 1, back_tiles: 1, back_leaves: 1, next_dice_count: 1,
});

try {
  // @ts-expect-error: there is no throw
  table.bestMove(position);
} catch (error) {
  if (error instanceof QuestionError && !(error instanceof TableError)) console.log(error.message);
}
