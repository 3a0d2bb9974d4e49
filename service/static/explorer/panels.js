// The advice for a turn, as cards. Each one names what it plays for.

import { playMove, setThrow } from "./actions.js";
import { actAtTheBox } from "./controls.js";
import { button, card, el, equation, foldedCard, note, pairs, row, table } from "./dom.js";
import {
  amount,
  figuresOf,
  moveName,
  moveOrder,
  percent,
  seatsLabel,
  signed,
  steadyPlay,
  throwName,
  tilesName,
  withWholeTiles,
  workingIn,
  workingOf,
} from "./format.js";
import { prizeFor } from "./prizes.js";
import { readRows } from "./tiles.js";
import { throwOf } from "./turn.js";
import { capital, diceName } from "./words.js";

const LONG_LIST = 8; // of moves
const BEST_FEW = 5;

const tilesOf = (move) => readRows(move, "tiles");
const withWorking = (move) => [moveName(tilesOf(move)), workingOf(move)];
const bestThrow = (odds) =>
  odds.throws.find((option) => option.dice_count === odds.best_dice_count);
const stuckChance = ({ rolls }) =>
  rolls.reduce((total, { best, probability }) => total + (best ? 0 : probability), 0);
const moveHeading = ({ held }) => (held ? "Move" : "Shut");
const highlighted = (isBest) => ({ class: isBest ? "best" : undefined });

// The figures that lead the page, as pairs of label and value.
export function headlineFigures({ goal, odds, hint, legal, isShut, isStuck }) {
  const isOver = isShut || isStuck;
  const figures = isOver && !goal.contest ? [] : figuresOf(goal);
  return [
    ...(isOver ? outcomeOf(isShut ? 0 : legal.score, odds) : []),
    ...figures.map((figure) => [figure.label, figure.of(hint?.best ?? hint ?? odds)]),
    !isOver && !hint && ["Stuck on this throw", percent(stuckChance(bestThrow(odds)))],
  ].filter(Boolean);
}

const outcomeOf = (score, odds) => [
  ["Final score", score],
  odds.payouts && ["Prize won", amount(prizeFor(score, odds))],
  odds.target !== undefined && [
    `Target of ${odds.target}`,
    score <= odds.target ? "Made" : "Missed",
  ],
];

export function headline(advice) {
  const { goal, hint, isShut, isStuck } = advice;
  const working = hint?.best && workingIn(hint.best);
  const ongoing = hint?.best ? ["Best move: ", moveName(tilesOf(hint.best))] : "With perfect play";
  return card(
    "headline",
    isShut || isStuck ? "The turn is over" : ongoing,
    goal,
    working && el("p", { id: "working" }, equation(working)),
    pairs("stats", ...headlineFigures(advice)),
    hint?.best && el("p", { id: "reason" }, withWholeTiles(hint.reason ?? raceReason(goal, hint))),
  );
}

// The API gives none in a race.
function raceReason(goal, { moves: [best, next] }) {
  if (!next) return "It is the only move.";
  const [{ label, of }] = figuresOf(goal);
  const rival = `shutting ${tilesName(tilesOf(next))}`;
  if (next.optimal) return `It is just as good as ${rival}.`;
  return `${label}: ${of(best)}, against ${of(next)} for ${rival}.`;
}

export function movesCard({ goal, hint }, isPlayable) {
  const figures = figuresOf(goal);
  const rows = hint.moves.map((move) => {
    const tiles = tilesOf(move);
    const play = () => actAtTheBox(playMove(tiles));
    return row(
      [
        [
          isPlayable
            ? button({ "aria-label": moveOrder(tiles) }, play, moveName(tiles))
            : moveName(tiles),
          workingOf(move),
        ],
        ...figures.map((figure) => figure.of(move)),
        move.optimal
          ? el("b", {}, "best")
          : el("span", { class: "cost" }, figures[0].write(move.loss)),
      ],
      highlighted(move.optimal),
    );
  });
  const headings = [moveHeading(hint), ...figures.map((figure) => figure.label), "Costs"];
  const rest = rows.length > LONG_LIST ? rows.splice(BEST_FEW) : [];
  // The id is this list's own, so that the next one starts folded.
  const id = ["more-moves", ...readRows(hint, "open"), hint.dice ?? hint.roll].flat().join("-");
  const summary = el("summary", {}, `The other ${rest.length} moves`);
  return card(
    "moves",
    `Moves for ${throwName(hint)}`,
    goal,
    table(headings, rows),
    rest.length > 0 && el("details", { id }, summary, table(headings, rest)),
  );
}

export function diceCard({ goal, odds }) {
  if (odds.throws.length < 2) return undefined;
  const figures = figuresOf(goal);
  const rows = odds.throws.map((option) =>
    row(
      [
        capital(diceName(option.dice_count)),
        ...figures.map((figure) => figure.of(option)),
        percent(stuckChance(option)),
      ],
      highlighted(option === bestThrow(odds)),
    ),
  );
  const headings = ["Throw", ...figures.map((figure) => figure.label), "Stuck"];
  return card("throws", "How many dice", goal, table(headings, rows));
}

export function rollsCard({ goal, odds }) {
  const [figure] = figuresOf(goal);
  const rows = bestThrow(odds).rolls.map((rolled) => {
    const name = throwName(rolled);
    const set = () => actAtTheBox(setThrow(throwOf(rolled)));
    return row([
      button({ "aria-label": `Set the throw to ${name}` }, set, name),
      percent(rolled.probability),
      rolled.best ? withWorking(rolled.best) : el("span", { class: "cost" }, "stuck"),
      rolled.best ? figure.of(rolled.best) : "",
    ]);
  });
  const rolls = table(["Roll", "Chance", "Best move", figure.label], rows);
  return foldedCard("rolls", `Every roll of ${diceName(odds.best_dice_count)}`, goal, rolls);
}

export function seatsCard({ goal, odds, hint, legal, isShut, isStuck }, scores) {
  const { seat, win_probabilities } = hint ?? odds;
  const soFar = [...scores, isShut ? 0 : isStuck ? legal.score : "playing"];
  const later = isShut && goal.parameters.shut_box !== "scores_zero" ? "no turn" : "to play";
  const rows = win_probabilities.map((chance, index) => {
    const isMover = index + 1 === seat;
    const who = isMover ? "You" : `Player ${index + 1}`;
    return row([who, soFar[index] ?? later, percent(chance)], highlighted(isMover));
  });
  return card(
    "seats",
    "Everyone's chance",
    goal,
    table(["Seat", "Score", seatsLabel(goal, "Wins the round")], rows),
    basisNote(goal),
  );
}

export const basisNote = (goal) =>
  note(
    goal.basis === "optimal"
      ? "These chances suppose that everyone plays perfectly from here."
      : `These chances suppose that everyone, you too, is ${steadyPlay(goal)} and ignores the ` +
          "standings. Hints can do better.",
  );

export function reviewCard(review, goal) {
  const [{ label, write }] = figuresOf(goal);
  const cost = (loss, ...advice) => loss > 0 && el("div", { class: "cost" }, write(loss), advice);
  const rows = review.steps.map((step) =>
    row([
      throwName(step),
      step.played ? withWorking(step.played) : "stuck",
      signed(write, step.luck),
      step.loss || step.dice_loss
        ? [
            cost(step.dice_loss, el("small", {}, ` for ${diceName(step.dice_count)}`)),
            cost(step.loss, el("small", {}, " best "), step.best && withWorking(step.best)),
          ]
        : "none",
    ]),
  );
  return card(
    "review",
    review.final_score === null ? "The turn so far" : "Review of the turn",
    goal,
    pairs(
      "stats",
      ["At the start", write(review.start_value)],
      ["Luck", signed(write, review.total_luck)],
      ["Mistakes cost", write(review.total_loss)],
    ),
    table(["Throw", moveHeading(review), "Luck", "Mistake"], rows),
    note(`Measured by “${label}”.`),
  );
}
