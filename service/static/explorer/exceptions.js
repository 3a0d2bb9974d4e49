// An exception to a rule of thumb, as the sheet and the quiz both show it: the `open` tiles, what
// was `thrown` if the choice is of a move, and the `choices`, best first. Of these, one is the
// `best` and one is `byRule`. Each has a `value`, written as its `figure`, and all but the best
// have a `reason`.

import { askHint, askOdds } from "./aims.js";
import { el } from "./dom.js";
import { chips, figuresOf, moveOrder, workingOf } from "./format.js";
import { areSame, behind, range, readRows } from "./tiles.js";
import { newTurn, throwOf, withThrow } from "./turn.js";
import { diceName } from "./words.js";

// The figure that is played for, under a name that a pupil can follow.
export function measureOf(goal) {
  const { objective, target } = goal.parameters;
  const label = {
    shut: "Chance to shut the box",
    score: "Average score",
    target: `Chance to score ${target} or less`,
    payout: "Average prize",
  }[objective];
  return { ...figuresOf(goal)[0], label };
}

export const choiceName = (choice, remark) => [choice.label, remark, workingOf(choice)];

export const TWO_ROWS_KEY =
  "The back row is on top. A dashed tile is covered by the front tile below it.";

export const openHeading = ({ power_ups }) => `Open tiles${power_ups ? " and power-ups" : ""}`;

export function openChips(open, rules) {
  if (rules.rows === 1) return chips(open);
  const stacks = range(1, rules.board).map((front) => {
    const back = behind(front, rules);
    if (!open.includes(front)) return open.includes(back) && el("span", {}, chips([back]));
    const link = el("span", { class: "unseen" }, "covered by ");
    return el("span", { class: "covered" }, chips([back]), link, chips([front]));
  });
  return el("span", { class: "stacks" }, stacks);
}

// From one of the mistakes that /evaluate finds in the rule.
export async function askException(api, goal, rules, mistake) {
  const turn = newTurn(rules, readRows(mistake, "open"));
  const thrown = mistake.throw === null ? undefined : throwOf(mistake);
  const options = thrown
    ? amongMoves(await askHint(api, goal, withThrow(turn, thrown)), measureOf(goal), mistake)
    : amongDice(await askOdds(api, goal, turn), measureOf(goal), mistake);
  return { open: turn.start, thrown, best: options.choices[0], ...options };
}

function amongMoves({ moves }, measure, mistake) {
  const choices = moves.map((move) => ({
    label: moveOrder(readRows(move, "tiles")),
    tiles: readRows(move, "tiles"),
    nudged: move.nudged,
    working: move.working,
    value: move[measure.key],
    figure: measure.of(move),
    isRight: move.optimal,
    reason: move.reason,
  }));
  const played = readRows(mistake, "played");
  return { choices, byRule: choices.find(({ tiles }) => areSame(tiles, played)) };
}

function amongDice({ throws }, measure, mistake) {
  const best = throws.find(({ dice_count }) => dice_count === mistake.best);
  const options = [best, ...throws.filter((option) => option !== best)];
  const choices = options.map((option) => ({
    label: `Throw ${diceName(option.dice_count)}`,
    diceCount: option.dice_count,
    value: option[measure.key],
    figure: measure.of(option),
    isRight: option[measure.key] === best[measure.key],
    reason: option === best ? undefined : diceReason(best, option, measure),
  }));
  return { choices, byRule: choices.find(({ diceCount }) => diceCount === mistake.played) };
}

// As in the API's reasons for moves, a fact is given only if it favours the best.
function diceReason(best, other, measure) {
  const [own, others] = [best, other].map(({ dice_count }) => diceName(dice_count));
  const odds = `the ${measure.label.toLowerCase()} is ${measure.of(best)} against ${measure.of(other)}`;
  if (best.playable_ways * other.ways <= other.playable_ways * best.ways)
    return `No simple count shows it, but throwing ${own} is better than throwing ${others}: ${odds}.`;
  const playable = ({ playable_ways, ways }) =>
    playable_ways === ways ? `all ${ways}` : `${playable_ways} of ${ways}`;
  return `With ${own}, ${playable(best)} throws can be played, and with ${others}, ${playable(other)}. In the end ${odds}.`;
}
