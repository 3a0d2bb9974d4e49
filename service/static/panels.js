// The API's answers, as cards.

import { card, el, note, row, table } from "./dom.js";
import { chips, diceName, figuresOf, percent, signed, thrown } from "./format.js";

const stat = (label, value) => el("div", {}, el("dt", {}, label), el("dd", {}, value));
const stats = (...items) => el("dl", { class: "stats" }, ...items);
const throwWith = (odds, count) => odds.throws.find((option) => option.dice_count === count);

export function headline({ advice, odds, legal, isOver }) {
  const isRound = "basis" in advice;
  const figures = isRound || !isOver ? figuresOf(advice) : [];
  const next = !legal && !isOver && throwWith(odds, advice.best_dice_count);
  return card(
    "headline",
    isOver ? "The turn is over" : legal ? "After the best move" : "With perfect play",
    stats(
      isOver && stat("Final score", odds.score),
      figures.map((figure) => stat(figure.label, figure.of(advice.best ?? advice))),
      next && stat("Stuck on this throw", percent(next.bust_probability)),
    ),
    isRound && seatsNote(advice),
  );
}

function seatsNote({ seat, basis, win_probabilities }) {
  const chances = win_probabilities.map(percent).join(" · ");
  return note(`You are seat ${seat}. Each seat's chance, on the ${basis} basis: ${chances}`);
}

export function movesCard(advice, playMove) {
  const figures = figuresOf(advice);
  const rows = advice.moves.map((move) => {
    const label = `Shut ${move.tiles.join(", ")}`;
    const onclick = () => playMove(move.tiles);
    return row(
      [
        el("button", { "aria-label": label, onclick }, chips(move.tiles)),
        ...figures.map((figure) => figure.of(move)),
        move.optimal ? "best" : el("span", { class: "cost" }, figures[0].write(move.loss)),
      ],
      { class: move.optimal ? "best" : undefined },
    );
  });
  const headings = ["Shut", ...figures.map((figure) => figure.label), "Costs"];
  return card("moves", `Moves for ${thrown(advice)}`, table(headings, rows));
}

export function diceCard(advice, odds) {
  const figures = figuresOf(advice);
  const rows = advice.throws.map((option) =>
    row(
      [
        diceName(option.dice_count),
        ...figures.map((figure) => figure.of(option)),
        percent(throwWith(odds, option.dice_count).bust_probability),
      ],
      { class: option.dice_count === advice.best_dice_count ? "best" : undefined },
    ),
  );
  return card(
    "throws",
    "One die or two",
    table(["Throw", ...figures.map((figure) => figure.label), "Stuck"], rows),
    rows.length === 1 && note(`The rules allow only ${diceName(advice.best_dice_count)} here.`),
  );
}

export function rollsCard(odds, setThrow) {
  const [figure] = figuresOf(odds);
  const rows = throwWith(odds, odds.best_dice_count).rolls.map((rolled) => {
    const { dice, roll, best } = rolled;
    const onclick = () => setThrow(dice ? { dice: dice.join() } : { roll });
    return row([
      el("button", { "aria-label": `Set the throw to ${thrown(rolled)}`, onclick }, thrown(rolled)),
      percent(rolled.probability),
      best ? chips(best.tiles) : el("span", { class: "cost" }, "stuck"),
      best ? figure.of(best) : "",
    ]);
  });
  const summary = el("summary", {}, `Every roll of ${diceName(odds.best_dice_count)}`);
  const rolls = table(["Roll", "Chance", "Best move", figure.label], rows);
  return el("details", { id: "rolls", class: "card" }, summary, rolls);
}

export function reviewCard(review, isRound) {
  const [{ label, write }] = figuresOf(review);
  const cost = (loss, ...advice) =>
    loss > 0 && el("div", { class: "cost" }, write(loss), ...advice);
  const rows = review.steps.map((step) =>
    row([
      thrown(step),
      step.played ? chips(step.played.tiles) : "stuck",
      signed(write, step.luck),
      step.loss || step.dice_loss
        ? [
            cost(step.dice_loss, el("small", {}, ` for ${diceName(step.dice_count)}`)),
            cost(step.loss, el("small", {}, " best "), step.best && chips(step.best.tiles)),
          ]
        : "none",
    ]),
  );
  return card(
    "review",
    review.final_score === null ? "The turn so far" : "Review of the turn",
    stats(
      stat("At the start", write(review.start_value)),
      stat("Luck", signed(write, review.total_luck)),
      stat("Mistakes cost", write(review.total_loss)),
    ),
    table(["Throw", "Shut", "Luck", "Mistake"], rows),
    note(`Measured by "${label}"${isRound ? ", not by the chance of winning the round" : ""}.`),
  );
}
