// The playing view: one turn, with advice.

import { restart, setUpTiles } from "./actions.js";
import { askAdvice, askDistribution, askReview, goalOf, scoresOf } from "./aims.js";
import { unlessTooLarge } from "./api.js";
import { showBox } from "./box.js";
import { chartCard, isWithin, noChartCard } from "./chart.js";
import { showControls, statusOf } from "./controls.js";
import { $, fill, once } from "./dom.js";
import { amount, moveOrder } from "./format.js";
import {
  diceCard,
  headline,
  headlineFigures,
  movesCard,
  reviewCard,
  rollsCard,
  seatsCard,
} from "./panels.js";
import { prizesIn } from "./prizes.js";
import { followTurn } from "./scrolling.js";
import { dispatch } from "./store.js";
import { readRows } from "./tiles.js";
import { openTiles, withMove } from "./turn.js";

export const parts = () => [
  "settings",
  "aim",
  "readout",
  "table",
  "set-up",
  "restart",
  "analysis",
  "extras",
];

export function setUp() {
  $("#restart").onclick = () => dispatch(restart);
}

export function sketch({ turn }) {
  showBox(turn);
  $("#set-up").ariaPressed = turn.isSettingUp;
  $("#set-up").onclick = once(() => dispatch(setUpTiles(!turn.isSettingUp), { isUndoable: false }));
}

export async function load({ turn, aim }, api) {
  const goal = goalOf(aim);
  const advice = await askAdvice(api, goal, turn);
  const { hint, isShut, isStuck } = advice;
  const played = isStuck ? withMove(turn, []) : turn;
  const ahead = hint?.best ? readRows(hint.best, "leaves") : openTiles(turn);
  const [review, chart] = await Promise.all([
    played.steps.length > 0 && !turn.isSettingUp && askReview(api, goal, played),
    !isShut && !isStuck && unlessTooLarge(askDistribution(api, goal, turn.rules, ahead)),
  ]);
  return { advice, review, chart };
}

export function show(game, { advice, review, chart }) {
  const { turn, aim } = game;
  const { goal, hint, isShut, isStuck } = advice;
  const isToThrow = !hint && !isShut;
  const hints = !game.aimFault;
  showControls(game, advice, { hints });
  $("#status").textContent = statusOf(turn, advice, hints);
  $("#readout").textContent = readout(advice);
  fill(
    $("#analysis"),
    headline(advice),
    hint?.best && movesCard(advice, !turn.isSettingUp),
    isToThrow && diceCard(advice),
    goal.contest && seatsCard(advice, scoresOf(aim)),
    chart && chartCard(chart.distribution, marksOf(aim, chart), goal, turn.rules, Boolean(hint)),
    !chart && !isShut && !isStuck && noChartCard(goal),
  );
  fill(
    $("#extras"),
    review && reviewCard(review, goal),
    isToThrow && !turn.isSettingUp && rollsCard(advice),
  );
  followTurn(turn);
}

// The answer in one line, to be seen beside the rules' controls.
function readout(advice) {
  const figure = headlineFigures(advice)[0].join(": ");
  const best = advice.hint?.best;
  return best ? `${moveOrder(readRows(best, "tiles"))}. ${figure}` : figure;
}

function marksOf(aim, chart) {
  const upTo = (last, label) => [{ first: 0, last, label }];
  if (chart.payouts) return prizeMarks(chart);
  if (chart.target !== undefined) return upTo(chart.target, `Makes the target of ${chart.target}`);
  const toBeat = Math.min(...scoresOf(aim));
  const hasMark = aim.objective === "round" && toBeat > 0 && toBeat < Infinity;
  return hasMark ? upTo(toBeat - 1, `Beats the best so far, ${toBeat}`) : [];
}

// Of the prizes that can still be won.
const prizeMarks = (chart) =>
  prizesIn(chart)
    .filter((prize) => chart.distribution.some((entry) => isWithin(prize, entry)))
    .map(({ first, last, ...prize }) => {
      const scores = first === last ? first : `${first}–${last}`;
      return { first, last, label: `Prize of ${amount(prize.amount)}, for ${scores}` };
    });
