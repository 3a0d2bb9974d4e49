// The score-keeper's choices: its contests, their options, and who can sit down to them.

import { range } from "./tiles.js";
import { choicesOf, SHUT_BOX } from "./words.js";

export const MOST_SEATS = 6;

const LEVELS = { 0: "easy", 60: "medium", 90: "hard", 100: "perfect" };

export const SKILLS = choicesOf(["", ...Object.keys(LEVELS)], (skill) =>
  skill ? `Bot: ${LEVELS[skill]}` : "A person",
);

const SERIES = ["One win", "Best of three", "Best of five", "Best of seven", "Best of nine"];
const seriesName = (wins) => SERIES[wins - 1] + (wins > 1 ? ` (first to ${wins} wins)` : "");

export const OPTIONS = {
  shut_box: { label: "A shut box", choices: new Map([...SHUT_BOX].slice(0, 2)) },
  rounds: { label: "Rounds", choices: choicesOf(range(1, 20)) },
  limit: { label: "Out on reaching", choices: choicesOf(range(1, 20).map((step) => 5 * step)) },
  wins_needed: { label: "Length", choices: choicesOf(range(1, SERIES.length), seriesName) },
  stuck: {
    label: "A throw with no move",
    choices: new Map([
      ["misses", ["Only passes the dice"]],
      ["out", ["Puts the player out"]],
    ]),
  },
};

// A seat's `skill` is blank for a person. Once the game is on, `turn` is the one being played, and
// `movers` has the seat of each of the `turns` and then of that one. Seats count from 0. The `seed`
// is the bots' luck, and `original` is the game as it was, while a turn of it is being corrected.
export const DEFAULT_KEEPER = {
  contest: "round",
  shut_box: "wins",
  rounds: "3",
  limit: "45",
  wins_needed: "2",
  stuck: "misses",
  hints: "",
  seats: [
    { name: "", skill: "" },
    { name: "", skill: "" },
  ],
  turns: [],
  turn: undefined,
  movers: [],
  seed: "0",
  original: undefined,
};

const zeros = (seats) => seats.map(() => 0);

// `opening` gives the API's parameters for the first turn.
export const CONTESTS = {
  round: {
    label: "One round",
    meaning: "Everyone has one turn, and the lowest score wins.",
    tally: "Score",
    options: ["shut_box"],
    opening: ({ seats, shut_box }) => ({ players: seats.length, shut_box }),
    hasRoundWinners: true,
  },
  match: {
    label: "Lowest total (a match)",
    meaning: "The lowest total over several rounds wins.",
    tally: "Total",
    options: ["rounds"],
    opening: ({ seats, rounds }) => ({
      totals: zeros(seats),
      rounds_left: rounds,
      shut_box: "scores_zero",
    }),
    hasRoundWinners: true,
  },
  knockout: {
    label: "Last one in (a knockout)",
    meaning: "A player whose total reaches the limit is out, and the last one in wins.",
    tally: "Total",
    options: ["limit"],
    opening: ({ seats, limit }) => ({ totals: zeros(seats), limit }),
  },
  series: {
    label: "Best of three, five… (a series)",
    meaning: "The first to win enough rounds wins. A tied round counts for nobody.",
    tally: "Wins",
    options: ["wins_needed", "shut_box"],
    opening: ({ seats, wins_needed, shut_box }) => ({ wins: zeros(seats), wins_needed, shut_box }),
    hasRoundWinners: true,
  },
  race: {
    label: "A four-sided box (a race)",
    meaning:
      "Everyone has a row of tiles and throws once in turn. The first to shut theirs wins. If " +
      "everyone goes out, the lowest score does.",
    tally: "Open tiles",
    options: ["stuck"],
  },
};

// Everywhere else, steady play is for the lowest score.
export const racesToFinish = ({ contest, stuck }) => contest === "race" && stuck === "misses";

export function nameOf({ seats }, seat) {
  const { name, skill } = seats[seat];
  const called = name.trim() || `${skill ? "Bot" : "Player"} ${seat + 1}`;
  return skill ? `${called} (${LEVELS[skill]})` : called;
}

// The API's `skills` for each seat. A person is supposed to make no mistakes. People alone need
// none, and so get the chances of perfect play where the API has them.
export const skillsOf = ({ seats }) =>
  seats.some(({ skill }) => skill) ? seats.map(({ skill }) => Number(skill || 100)) : undefined;
