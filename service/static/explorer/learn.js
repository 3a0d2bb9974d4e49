// For schools: a rule of thumb with its costliest exceptions, as a sheet to print or as a quiz.

import { goalOf } from "./aims.js";
import { unlessTooLarge } from "./api.js";
import { askGames } from "./checks.js";
import { $, button, card, el, fill, note, pairs, row, table } from "./dom.js";
import {
  TWO_ROWS_KEY,
  askException,
  choiceName,
  measureOf,
  openChips,
  openHeading,
} from "./exceptions.js";
import { amount, percent, throwName } from "./format.js";
import { currencyOf, prizesIn } from "./prizes.js";
import { isWorthAsking, noQuiz, quizCard, revealQuiz, startQuiz } from "./quiz.js";
import { chooseThumb, diceRule, moveRule, spendingRule } from "./thumb.js";
import { startingTiles } from "./tiles.js";
import { positionOf } from "./turn.js";
import { gameName, rulesInWords } from "./words.js";

const EXCEPTIONS = 10; // as many as fit on one page with any game's rules

export const parts = () => ["settings", "aim", "readout", "learn"];

export function sketch() {}

export const load = (game, api) => unlessTooLarge(askLesson(game, api));

async function askLesson({ turn: { rules }, aim }, api) {
  // A sheet cannot know the other players' scores.
  const goal = goalOf(aim.objective === "round" ? { objective: "score" } : aim);
  const [games, thumb, perfect] = await Promise.all([
    askGames(api),
    chooseThumb(api, rules, goal),
    api.get("odds", { ...positionOf(rules, startingTiles(rules)), ...goal.parameters }),
  ]);
  const verdict = await api.post("evaluate", {
    variant: rules.id,
    ...goal.parameters,
    ...thumb.policy,
    positions: [],
    max_mistakes: EXCEPTIONS,
  });
  const exceptions = await Promise.all(
    verdict.mistakes.map((mistake) => askException(api, goal, rules, mistake)),
  );
  const questions = exceptions.filter(isWorthAsking);
  return { goal, name: gameName(rules, games), thumb, perfect, verdict, exceptions, questions };
}

export function show({ turn: { rules }, aim, page }, answers) {
  if (!answers) return showNoLesson();
  const { goal, verdict, questions } = answers;
  const measure = measureOf(goal);
  const isQuiz = page.quiz > 0 && questions.length > 0;
  $("#readout").textContent = `${measure.label}, by the rule of thumb: ${measure.of(verdict)}`;
  fill(
    $("#learn"),
    aim.objective === "round" &&
      note("A sheet cannot know the other players' scores, so it plays for the lowest score."),
    isQuiz ? quizCard(page, goal, rules, questions) : sheet(rules, aim, answers),
  );
  if (isQuiz) revealQuiz();
}

function showNoLesson() {
  const why =
    "This game is too large for rules of thumb, so it has no cheat sheet or quiz. " +
    "Choose a smaller game under Rules, or go to Play for hints in this one.";
  $("#readout").textContent = "This game has no rule of thumb.";
  fill($("#learn"), card("no-sheet", "No cheat sheet", undefined, el("p", {}, why)));
}

function sheet(rules, aim, { goal, name, thumb, perfect, verdict, exceptions, questions }) {
  const measure = measureOf(goal);
  return card(
    "sheet",
    `Cheat sheet: ${name}`,
    goal,
    el(
      "p",
      { class: "actions" },
      questions.length > 0 &&
        button({ id: "quiz-on", class: "primary" }, startQuiz, "Take the quiz"),
      button({ id: "print" }, () => print(), "Print"),
    ),
    questions.length === 0 && noQuiz(exceptions),
    el("h3", {}, "How to play"),
    el("p", {}, rulesInWords(rules)),
    perfect.payouts && prizeList(perfect, currencyOf(aim.payouts)),
    el("h3", {}, "A rule of thumb: an easy way to choose"),
    el(
      "div",
      { class: "thumb" },
      el("p", {}, moveRule(rules, thumb.policy)),
      rules.power_ups && el("p", {}, spendingRule(rules)),
      thumb.choosesDice && el("p", {}, diceRule(rules, thumb.policy)),
    ),
    pairs(
      "stats",
      [`${measure.label} if you follow this rule`, measure.of(verdict)],
      ["If you always make the best choice", measure.of(perfect)],
    ),
    el("h3", {}, "When to break the rule"),
    exceptions.length > 0
      ? [introduction(verdict), exceptionTable(rules, exceptions, measure), notes(rules)]
      : el("p", {}, "Never: in this game nothing beats it."),
  );
}

function prizeList(answer, currency) {
  const prizes = prizesIn(answer).map(({ first, last, amount: prize }) => {
    const scores = first === last ? first : `${first} to ${last}`;
    const pays = `${scores} pays ${amount(prize, currency)}`;
    return pays.replaceAll(" ", "\u00a0"); // never split over lines
  });
  const list = `A score of ${prizes.join("; ")}. Any other score pays nothing.`;
  return el("p", { id: "sheet-prizes" }, el("b", {}, "Prizes. "), list);
}

function introduction({ mistakes, mistake_count, total_loss }) {
  if (mistake_count === mistakes.length) return el("p", {}, "It can be beaten only here.");
  const share = mistakes.reduce((total, { cost }) => total + cost, 0) / total_loss;
  return el(
    "p",
    {},
    `It can be beaten in ${mistake_count.toLocaleString("en")} cases. These ${mistakes.length} matter most: `,
    `they cause ${percent(share)} of the difference between the two numbers above.`,
  );
}

function exceptionTable(rules, exceptions, measure) {
  const rows = exceptions.map(({ open, thrown, best, byRule }) =>
    row([
      openChips(open, rules),
      thrown ? throwName(thrown) : "not yet",
      choiceName(byRule),
      choiceName(best),
      [`${byRule.figure} → `, el("b", {}, best.figure)],
    ]),
  );
  const headings = [openHeading(rules), "You threw", "The rule says", "Do this instead"];
  return table([...headings, measure.label], rows);
}

function notes(rules) {
  return note(
    "In each pair of numbers, the first is for what the rule says and the bold one is for what ",
    "to do instead. Both suppose that you make the best choices afterwards.",
    rules.rows === 2 && ` ${TWO_ROWS_KEY}`,
  );
}
