// The chance of each final score, as bars with their values beside them.

import { card, el, meter, row, table } from "./dom.js";
import { percent } from "./format.js";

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

// `mark` is `{score, label}`: a line is drawn after that score, and no band crosses it.
export function chartCard({ distribution, mark }, goal, { scoring }, isAfterMove) {
  const bandOf = bandsFor(
    distribution.map(({ score }) => score),
    scoring,
  );
  const isWithin = ({ score }) => score <= mark?.score;
  const bands = [
    ...Map.groupBy(distribution, (entry) => `${bandOf(entry.score)} ${isWithin(entry)}`).values(),
  ];
  const chanceOf = (entries) => entries.reduce((total, entry) => total + entry.probability, 0);
  const tallest = Math.max(...bands.map(chanceOf));

  const rows = bands.map((entries) =>
    row(
      [
        bandName(entries, scoring),
        [meter(chanceOf(entries) / tallest), percent(chanceOf(entries))],
        percent(entries.at(-1).cumulative),
      ],
      { class: isWithin(entries[0]) ? "within" : undefined },
    ),
  );
  if (mark) {
    const text = `↑ ${mark.label}: ${percent(chanceOf(distribution.filter(isWithin)))}`;
    const line = el("tr", { class: "mark" }, el("td", { colspan: 3 }, text));
    rows.splice(bands.filter(([entry]) => isWithin(entry)).length, 0, line);
  }
  const title = isAfterMove ? "Final score, after the best move" : "Final score";
  return card("distribution", title, goal, table(["Score", "Chance", "This or less"], rows));
}
