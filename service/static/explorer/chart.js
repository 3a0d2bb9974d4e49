// The chance of each final score, as bars with their values beside them.

import { card, el, meter, note, row, table } from "./dom.js";
import { percent, sum } from "./format.js";

const MOST_BARS = 12;

// The name of the band that a score is in. Digital scores go by their length.
function bandsFor(scores, scoring) {
  if (scores.length <= MOST_BARS) return (score) => score;
  if (scoring === "digital") return (score) => score && String(score).length;
  const narrowest = Math.floor(scores.at(-1) / (MOST_BARS - 1)) + 1;
  const width = [2, 5, 10, 20, 50].find((width) => width >= narrowest) ?? narrowest;
  return (score) => Math.ceil(score / width);
}

function bandName(entries, scoring) {
  const [first, last] = [entries[0].score, entries.at(-1).score];
  if (first === last) return first === 0 ? "0 (shut)" : String(first);
  return scoring === "digital" && last > 9999
    ? `${String(last).length} digits`
    : `${first}–${last}`;
}

export const isWithin = ({ first, last }, { score }) => first <= score && score <= last;

// A mark is `{first, last, label}`: a line is drawn after those scores, and no band crosses their ends.
export function chartCard(distribution, marks, goal, { scoring }, isAfterMove) {
  const bandOf = bandsFor(
    distribution.map(({ score }) => score),
    scoring,
  );
  const ends = marks.flatMap(({ first, last }) => [first - 1, last]);
  const keyOf = ({ score }) => `${bandOf(score)} ${ends.filter((end) => end < score).length}`;
  const bands = [...Map.groupBy(distribution, keyOf).values()];
  const chanceOf = (entries) => sum(entries.map(({ probability }) => probability));
  const tallest = Math.max(...bands.map(chanceOf));

  const rows = bands.map((entries) =>
    row(
      [
        bandName(entries, scoring),
        [meter(chanceOf(entries) / tallest), percent(chanceOf(entries))],
        percent(entries.at(-1).cumulative),
      ],
      { class: marks.some((mark) => isWithin(mark, entries[0])) ? "within" : undefined },
    ),
  );
  for (const mark of marks.toReversed()) {
    const chance = chanceOf(distribution.filter((entry) => isWithin(mark, entry)));
    const text = `↑ ${mark.label}: ${percent(chance)}`;
    const line = el("tr", { class: "mark" }, el("td", { colspan: 3 }, text));
    rows.splice(bands.filter(([{ score }]) => score <= mark.last).length, 0, line);
  }
  const title = isAfterMove ? "Final score, after the best move" : "Final score";
  return card("distribution", title, goal, table(["Score", "Chance", "This or less"], rows));
}

export function noChartCard(goal) {
  const why = "This game is too large to chart until more tiles are shut.";
  return card("distribution", "Final score", goal, note(why));
}
