// For schools: a rule of thumb with its costliest exceptions, as a sheet to print or as a quiz.

import { setPage } from "./actions.js";
import { goalOf } from "./aims.js";
import { askGames } from "./checks.js";
import { $, button, card, el, fill, note, pairs, row, table } from "./dom.js";
import { chips, figuresOf, percent, throwName } from "./format.js";
import { askQuestion, choiceIn, quizCard } from "./quiz.js";
import { dispatch } from "./store.js";
import { readRows, startingTiles } from "./tiles.js";
import { diceOf, isCustom, positionOf } from "./turn.js";
import { diceName, gameName, RULES_OF_THUMB, rulesInWords } from "./words.js";

const EXCEPTIONS = 10; // as many as fit on one page with any game's rules

export const parts = () => ["settings", "aim", "readout", "learn"];

export function sketch() {}

export async function load({ turn: { rules }, aim, page }, api) {
  // A sheet cannot know the other players' scores.
  const goal = goalOf(aim.objective === "round" ? { objective: "score" } : aim);
  const start = positionOf(rules, startingTiles(rules));
  const [games, { strategies }, perfect] = await Promise.all([
    askGames(api),
    api.get("strategies", start),
    api.get("odds", { ...start, ...goal.parameters }),
  ]);
  const merit = (strategy) =>
    goal.parameters.objective === "shut" ? strategy.shut_probability : -strategy.expected_score;
  const [thumb] = strategies
    .filter(({ name }) => name in RULES_OF_THUMB)
    .sort((a, b) => merit(b) - merit(a));
  const verdict = await api.post("evaluate", {
    variant: rules.id,
    ...goal.parameters,
    positions: [],
    otherwise: thumb.name,
    max_mistakes: EXCEPTIONS,
  });
  const mistake = verdict.mistakes[page.quiz - 1];
  const question = mistake && (await askQuestion(api, goal, rules, mistake));
  return { goal, name: gameName(rules, games), thumb, perfect, verdict, question };
}

export function show({ turn: { rules }, aim, page }, answers) {
  const { goal, verdict, question } = answers;
  const [figure] = figuresOf(goal);
  const isQuiz = page.quiz > 0 && verdict.mistakes.length > 0;
  $("#readout").textContent = `${figure.label}, by the rule of thumb: ${figure.of(verdict)}`;
  fill(
    $("#learn"),
    aim.objective === "round" &&
      note("A sheet cannot know the other players' scores, so it plays for the lowest score."),
    isQuiz ? quizCard(page, goal, verdict.mistakes.length, question) : sheet(rules, answers),
  );
}

function sheet(rules, { goal, name, thumb, perfect, verdict }) {
  const [figure] = figuresOf(goal);
  const { mistakes } = verdict;
  const startQuiz = () => dispatch(setPage({ quiz: "1", picks: undefined }));
  return card(
    "sheet",
    `Cheat sheet: ${name}`,
    goal,
    el(
      "p",
      { class: "actions" },
      mistakes.length > 0 &&
        button({ id: "quiz-on", class: "primary" }, startQuiz, "Take the quiz"),
      button({ id: "print" }, () => print(), "Print"),
    ),
    el("p", {}, rulesInWords(rules)),
    el("h3", {}, "The rule of thumb"),
    el("p", { class: "thumb" }, RULES_OF_THUMB[thumb.name], " ", diceRule(rules)),
    pairs(
      "stats",
      [`${figure.label}, by this rule`, figure.of(verdict)],
      ["With perfect play", figure.of(perfect)],
    ),
    el("h3", {}, "Its costliest exceptions"),
    mistakes.length > 0
      ? exceptions(verdict, figure)
      : el("p", {}, "There are none: here the rule is perfect."),
  );
}

function diceRule(rules) {
  const { count, sides } = diceOf(rules);
  if (count === 1) return "";
  // Its base does not say which numbers of dice a custom game allows.
  if (isCustom(rules))
    return "If you may choose, throw the fewest dice that can reach the sum of the open tiles, or else the most.";
  if (rules.one_die === "never" || rules.one_die.endsWith("forced")) return "";
  const tiles = rules.rows === 2 ? "foremost open tiles" : "open tiles";
  const orTwo = count === 3 ? `, and ${diceName(2)} when to ${2 * sides} or less` : "";
  return `If you may choose, throw one die when the ${tiles} add up to ${sides} or less${orTwo}.`;
}

function exceptions({ mistakes, mistake_count, total_loss }, figure) {
  const rows = mistakes.map((mistake) =>
    row([
      chips(readRows(mistake, "open")),
      mistake.throw === null ? "before" : throwName(mistake),
      choiceIn(mistake, "best"),
      choiceIn(mistake, "played"),
      figure.write(mistake.loss),
    ]),
  );
  const share = mistakes.reduce((total, { cost }) => total + cost, 0) / total_loss;
  return [
    table(["Open tiles", "Throw", "Play", "Not", "Gain"], rows),
    note(
      `The rule has ${mistake_count.toLocaleString("en")} exceptions that can come up. These are in order of how often they do, `,
      `times their gain in “${figure.label}”. Together they make ${percent(share)} of the gap to perfect play.`,
      mistakes.some((mistake) => mistake.back_open?.length > 0) &&
        " Dark tiles are in the back row.",
    ),
  ];
}
