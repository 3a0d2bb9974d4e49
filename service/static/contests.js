// The score-keeper's contests: how each one stands after the turns played so far.
// Seats count from 0 here, and from 1 in the API.

import { askLegalMoves } from "./aims.js";
import { range, startingTiles } from "./tiles.js";
import { newTurn, openTiles, stepsOf, throwOf, withThrow } from "./turn.js";
import { choicesOf, SHUT_BOX } from "./words.js";

export const MOST_SEATS = 6;

export const SKILLS = new Map([
  ["", ["A person"]],
  ["0", ["Bot: easy"]],
  ["60", ["Bot: medium"]],
  ["90", ["Bot: hard"]],
  ["100", ["Bot: perfect"]],
]);

export const OPTIONS = {
  shut_box: { label: "A shut box", choices: new Map([...SHUT_BOX].slice(0, 2)) },
  rounds: { label: "Rounds", choices: choicesOf(range(1, 20)) },
  limit: { label: "Out on reaching", choices: choicesOf(range(1, 20).map((step) => 5 * step)) },
  wins_needed: { label: "Rounds to win", choices: choicesOf(range(1, 5)) },
  stuck: {
    label: "A throw with no move",
    choices: new Map([
      ["misses", ["Only passes the dice"]],
      ["out", ["Puts the player out"]],
    ]),
  },
};

// A seat's `skill` is blank for a person. `turn` is the one being played, once the game is on.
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
};

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const listed = (items) => (items.length > 0 ? items : undefined);

// Each `stand` takes the finished turns as `{seat, final_score}`, and gives the mover, a `tally`
// for each seat, and the parameters of the contest's route.

function standRound({ seats, shut_box }, played) {
  const scores = played.map((turn) => turn.final_score);
  const parameters = { players: seats.length, scores: listed(scores), shut_box };
  return { mover: played.length, tallies: seats.map((_, seat) => scores[seat]), parameters };
}

const totalsOf = (seats, played) =>
  seats.map((_, seat) => sum(played.map((turn) => (turn.seat === seat + 1) * turn.final_score)));

function standMatch({ seats, rounds }, played) {
  const totals = totalsOf(seats, played);
  const mover = played.length % seats.length;
  const done = Math.floor(played.length / seats.length);
  const parameters = { totals, seat: mover + 1, rounds_left: rounds - done };
  return { mover, tallies: totals, parameters, stage: `Round ${done + 1} of ${rounds}` };
}

function standKnockout({ seats, limit }, played) {
  const totals = totalsOf(seats, played);
  const isOut = totals.map((total) => total >= Number(limit));
  const mover = inOrderFrom(played.at(-1)?.seat ?? 0, seats).find((seat) => !isOut[seat]);
  const parameters = { totals, seat: mover + 1, limit };
  return { mover, tallies: totals, isOut, parameters, stage: `Out at ${limit}` };
}

function standSeries({ seats, wins_needed, shut_box }, played) {
  const wins = seats.map(() => 0);
  let scores = [];
  for (const { final_score } of played) {
    scores.push(final_score);
    if (scores.length < seats.length && (final_score > 0 || shut_box !== "wins")) continue;
    const best = Math.min(...scores);
    if (scores.indexOf(best) === scores.lastIndexOf(best)) wins[scores.indexOf(best)]++;
    scores = [];
  }
  const parameters = { wins, wins_needed, scores: listed(scores), shut_box };
  const stage = `First to ${wins_needed}${scores.length > 0 ? `; this round: ${scores.join(", ")}` : ""}`;
  return { mover: scores.length, tallies: wins, parameters, stage };
}

export const CONTESTS = {
  round: {
    label: "A round",
    meaning: "Everyone has one turn, and the lowest score wins.",
    tally: "Score",
    options: ["shut_box"],
    stand: standRound,
  },
  match: {
    label: "A match",
    meaning: "The lowest total over several rounds wins.",
    tally: "Total",
    options: ["rounds"],
    stand: standMatch,
  },
  knockout: {
    label: "A knockout",
    meaning: "A player whose total reaches the limit is out, and the last one in wins.",
    tally: "Total",
    options: ["limit"],
    stand: standKnockout,
  },
  series: {
    label: "A series",
    meaning: "The first to win enough rounds wins. A tied round counts for nobody.",
    tally: "Wins",
    options: ["wins_needed", "shut_box"],
    stand: standSeries,
  },
  race: {
    label: "A race",
    meaning: "Everyone has a row of tiles and throws once in turn. The first to shut theirs wins.",
    tally: "Open tiles",
    options: ["stuck"],
  },
};

const inOrderFrom = (first, seats) =>
  range(first, first + seats.length - 1).map((seat) => seat % seats.length);

// How the game stands: the above, with the tiles that the mover starts from, the mover's `goal`,
// the `order` of the seats in its answers and, once it is over, each seat's share of the win.
export async function askStanding(api, keeper) {
  const { contest, seats, turn } = keeper;
  const standing = await (contest === "race" ? askRace(api, keeper) : askTurns(api, keeper));
  const goal = { name: `winning the ${contest}`, contest, parameters: standing.parameters };
  return { start: startingTiles(turn.rules), order: inOrderFrom(0, seats), ...standing, goal };
}

async function askTurns(api, keeper) {
  const { contest, turns } = keeper;
  const { rules } = keeper.turn;
  const { stand } = CONTESTS[contest];
  const opening = stand(keeper, []);
  if (turns.length === 0) return opening;
  const review = await api.post("contests/review", {
    variant: rules.id,
    contest,
    ...opening.parameters,
    turns: turns.map((steps) => ({ steps: stepsOf(rules, steps) })),
  });
  return {
    ...stand(keeper, review.turns),
    review,
    shares: review.finished && review.win_probabilities,
  };
}

// In a race a turn is one throw.
async function askRace(api, { seats, stuck, turns, turn: { rules } }) {
  const rows = seats.map(() => startingTiles(rules));
  const scores = seats.map(() => undefined); // of those who are out
  const throwing = (first) => inOrderFrom(first, seats).filter((seat) => !scores[seat]);
  let mover = 0;
  for (const steps of turns) {
    const turn = newTurn(rules, rows[mover]);
    rows[mover] = openTiles({ ...turn, steps });
    if (stuck === "out" && steps[0].tiles.length === 0) {
      scores[mover] = (await askLegalMoves(api, withThrow(turn, throwOf(steps[0])))).score;
    }
    mover = throwing(mover + 1)[0] ?? mover;
  }
  const out = inOrderFrom(0, seats).filter((seat) => scores[seat]);
  const rivals = throwing(mover)
    .slice(1)
    .map((seat) => rows[seat].join());
  const parameters = {
    stuck,
    rivals: listed(rivals)?.join("/"),
    scores: listed(out.map((seat) => scores[seat])),
  };
  const isWinner =
    out.length === seats.length
      ? scores.map((score) => score === Math.min(...scores))
      : rows.map((row) => row.length === 0);
  return {
    mover,
    start: rows[mover],
    tallies: rows,
    isOut: scores.map(Boolean),
    order: [...throwing(mover), ...out],
    parameters,
    shares: isWinner.includes(true) && isWinner.map((won) => won / sum(isWinner)),
  };
}

export const nameOf = ({ seats }, seat) =>
  seats[seat].name.trim() || `${seats[seat].skill ? "Bot" : "Player"} ${seat + 1}`;
