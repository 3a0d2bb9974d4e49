// The score-keeper's tables: how everyone stands, and the sheet of every turn.

import { CONTESTS, nameOf } from "./contests.js";
import { correctTurn, turnName } from "./correcting.js";
import { button, card, el, equation, fill, meter, note, row, table } from "./dom.js";
import { chips, moveDone, moveName, percent, throwName, workingIn } from "./format.js";
import { dispatch } from "./store.js";
import { readRows } from "./tiles.js";

export const nameTag = (keeper, seat) => el("bdi", {}, nameOf(keeper, seat));

const remark = (text) => text && el("small", {}, ` ${text}`);

export function scoreboard(keeper, { mover, tallies, isOut, shares }, chances, heading) {
  const rows = tallies.map((tally, seat) =>
    row(
      [
        [
          nameTag(keeper, seat),
          remark(isOut[seat] ? "out" : !shares && seat === mover && "to play"),
        ],
        Array.isArray(tally) ? chips(tally) : (tally ?? "–"),
        [percent(chances[seat]), meter(chances[seat])],
      ],
      { class: (shares ? shares[seat] > 0 : seat === mover) ? "best" : undefined },
    ),
  );
  return table(["Player", CONTESTS[keeper.contest].tally, heading], rows);
}

export function lastTurn(keeper, { played, last }) {
  if (!last) return undefined;
  const steps = last.steps.map(({ played: move, ...thrown }, index) => [
    `${index ? ";" : ":"} ${throwName(thrown)} `,
    move ? moveDone(readRows(move, "tiles")) : "had no move",
    move && workingIn(move) && equation(`(${workingIn(move)})`),
  ]);
  return note("Last turn, by ", nameTag(keeper, played.at(-1).seat), steps, ".");
}

// These outlast each drawing, so that the sheet can be scrolled while a bot plays.
const grid = el("div", {
  class: "wide",
  tabindex: 0,
  role: "group",
  "aria-label": "Scores by round",
});
const howToCorrect = note("Tap a person's turn to correct it. The later turns are kept.");
const sheet = card("score-sheet", "Score sheet", undefined, grid, howToCorrect);

export function sheetCard(keeper, { played, isOut }, rounds) {
  if (played.length === 0) return undefined;
  const seats = [...keeper.seats.keys()];
  const wentOut = (turn) =>
    isOut[turn.seat] && turn === played.findLast(({ seat }) => seat === turn.seat);
  const mayCorrect = ({ seat }) => !keeper.seats[seat].skill && !keeper.original;

  function entry({ played: inRound, winners }, seat) {
    const turn = inRound.find((each) => each.seat === seat);
    if (!turn) return "–";
    const written = turn.score ?? (turn.tiles.length > 0 ? moveName(turn.tiles) : "no move");
    const shown = winners.includes(seat)
      ? [el("b", { class: "won" }, written), remark(winners.length > 1 ? "tie" : "won")]
      : [written, remark(wentOut(turn) && "out")];
    if (!mayCorrect(turn)) return shown;
    const index = played.indexOf(turn);
    const correct = () => dispatch(correctTurn(keeper.turns[index]));
    const cell = button({ id: `correct-${index + 1}`, title: "Correct this turn" }, correct, shown);
    cell.ariaLabel = `Correct ${turnName(keeper, index)}: ${cell.textContent}`;
    return cell;
  }

  const rows = rounds
    .filter((round) => round.played.length > 0)
    .map((round, index) => row([index + 1, ...seats.map((seat) => entry(round, seat))]));
  fill(grid, table(["Round", ...seats.map((seat) => nameTag(keeper, seat))], rows));
  howToCorrect.hidden = !played.some(mayCorrect);
  return sheet;
}
