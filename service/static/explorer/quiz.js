// The quiz on the cheat sheet's exceptions. `page.quiz` is the question's number, and `page.picks`
// has an entry for each answer given: the choice's place among all of them in order of name, with
// a "y" if it was right or else an "n".

import { setPage } from "./actions.js";
import { $, button, card, el, note, row, table } from "./dom.js";
import { TWO_ROWS_KEY, choiceName, measureOf, openChips, openHeading } from "./exceptions.js";
import { throwName, withWholeTiles } from "./format.js";
import { dispatch } from "./store.js";
import { without } from "./tiles.js";

const MOST_OFFERED = 4;
const NEAR_TIE = 0.1; // as a share of the best choice's figure

// Nobody could see a near tie at the table, so the quiz never asks for one to be told apart.
const isClearlyWorse = ({ value }, best) =>
  Math.abs(value - best.value) > NEAR_TIE * Math.abs(best.value);

export const isWorthAsking = ({ byRule, best }) => isClearlyWorse(byRule, best);

export function noQuiz(exceptions) {
  const why =
    exceptions.length > 0
      ? "in each case below, the rule's figure is within a tenth of the best, which is too close to ask about"
      : "nothing beats the rule of thumb, so there is nothing to ask";
  return el("p", { id: "no-quiz", class: "note" }, `This sheet has no quiz: ${why}.`);
}

const go = (changes) => () => dispatch(setPage(changes));
const picksIn = (page) => page.picks?.split(",") ?? [];

export const startQuiz = go({ quiz: "1", picks: undefined });
const leaveQuiz = go({ quiz: undefined, picks: undefined });

const onward = (act, label) =>
  button({ id: "quiz-on", class: "primary", "aria-describedby": "quiz-verdict" }, act, label);
const back = () => button({ id: "quiz-off" }, leaveQuiz, "Back to the sheet");
const actions = (...buttons) => el("p", { class: "actions" }, buttons);

export function quizCard(page, goal, rules, exceptions) {
  const [number, count] = [Number(page.quiz), exceptions.length];
  const exception = exceptions[number - 1];
  if (!exception) {
    const right = picksIn(page).filter((pick) => pick.endsWith("y")).length;
    const again = onward(startQuiz, "Take it again");
    return card("quiz", `You got ${right} of ${count} right`, goal, actions(again, back()));
  }
  const { open, thrown } = exception;
  const entries = entriesOf(exception);
  const given = picksIn(page)[number - 1];
  const picked = exception.choices.find((choice) => entries.get(choice) === given);
  const offered = offeredIn(exception, picked);
  const next = onward(
    go({ quiz: String(number + 1) }),
    number < count ? "Next question" : "See your score",
  );
  const what = rules.power_ups ? "What do you do?" : "What do you shut?";
  const pick = (choice) => () => dispatch(answer(number, given, entries.get(choice)));
  return card(
    "quiz",
    `Question ${number} of ${count}`,
    goal,
    el("p", { class: "position" }, `${openHeading(rules)}: `, openChips(open, rules)),
    rules.rows === 2 && note(TWO_ROWS_KEY),
    el("p", {}, thrown ? `You throw ${throwName(thrown)}. ${what}` : "How many dice do you throw?"),
    picked
      ? [
          el("div", { id: "quiz-step" }, verdict(exception, picked), actions(next)),
          comparison(offered, picked, measureOf(goal)),
        ]
      : el(
          "div",
          { id: "quiz-step", class: "choices" },
          shuffled(offered).map((choice) =>
            button({ class: "choice" }, pick(choice), choiceName(choice)),
          ),
        ),
    actions(back()),
  );
}

// As much of the card as fits, and above all the choices or the verdict.
export function revealQuiz() {
  for (const part of ["#quiz header", "#quiz-step"]) $(part)?.scrollIntoView({ block: "nearest" });
}

function entriesOf({ choices }) {
  const byName = choices.toSorted((a, b) =>
    a.label.localeCompare(b.label, "en", { numeric: true }),
  );
  return new Map(byName.map((choice, place) => [choice, `${place}${choice.isRight ? "y" : "n"}`]));
}

// A second tap may be waiting behind the first, which has already replaced the entry that it saw.
const answer = (number, seen, entry) => (game) => {
  const picks = picksIn(game.page);
  if (picks[number - 1] !== seen) return game;
  picks[number - 1] = entry;
  return setPage({ picks: picks.join() })(game);
};

// The best and the rule's, then a middling and a poor one. They stay in order of merit. An address
// may have picked any choice.
function offeredIn({ choices, best, byRule }, picked) {
  const wrong = without(choices, [byRule]).filter((choice) => isClearlyWorse(choice, best));
  const middling = wrong[Math.floor((wrong.length - 1) / 2)];
  const wanted = new Set([best, byRule, picked, middling, wrong.at(-1)].filter(Boolean));
  const offered = [...wanted].slice(0, MOST_OFFERED);
  return choices.filter((choice) => offered.includes(choice));
}

const shuffled = (items) =>
  items
    .map((item) => ({ item, lot: Math.random() }))
    .sort((a, b) => a.lot - b.lot)
    .map(({ item }) => item);

// A right answer is set against the rule's choice, and a wrong one against the best.
function verdict({ byRule }, picked) {
  const { reason } = picked.isRight ? byRule : picked;
  return el(
    "p",
    { id: "quiz-verdict" },
    el("b", {}, picked.isRight ? "Right. " : "Not quite. "),
    reason && withWholeTiles(reason),
  );
}

function comparison(choices, picked, measure) {
  const mark = el("b", {}, " (your answer)");
  const rows = choices.map((choice) =>
    row([choiceName(choice, choice === picked && mark), choice.figure], {
      class: choice.isRight ? "best" : undefined,
    }),
  );
  return table(["Choice", measure.label], rows);
}
