// How the score-keeper's game stands. The rules of a contest of whole turns stay with the API: its
// review says who played each turn, and what comes next. Seats count from 0 here, and from 1 there.

import { listed, unlessRefused } from "./api.js";
import { CONTESTS, skillsOf } from "./contests.js";
import { SAME, sum } from "./format.js";
import { askRace } from "./race.js";
import { startingTiles } from "./tiles.js";
import { stepsOf } from "./turn.js";

// A standing has:
//
//   played    each finished turn's `seat` and `score`, or in a race the `tiles` that it shut
//   last      the review of the last of them
//   tallies   what counts for each seat, and whether it `isOut`
//   mover     the seat to play, with the tiles that it will `start` from and its `goal`
//   order     the seats, as the goal's answers list them
//   shares    each seat's share of the win, once the game is over
export async function askStanding(api, keeper) {
  const { contest } = keeper;
  const { parameters, ...standing } = await (contest === "race" ? askRace : askTurns)(api, keeper);
  return { ...standing, goal: { name: `winning the ${contest}`, contest, parameters } };
}

// With no turns, this is the review of one that has not begun.
function askReview(api, { contest, turn: { rules } }, parameters, turns) {
  return api.post("contests/review", {
    variant: rules.id,
    contest,
    ...parameters,
    turns: (turns.length > 0 ? turns : [[]]).map((steps) => ({ steps: stepsOf(rules, steps) })),
  });
}

const openingOf = (keeper) => ({
  ...CONTESTS[keeper.contest].opening(keeper),
  skills: skillsOf(keeper),
});

async function askTurns(api, keeper) {
  const { contest, seats, turns } = keeper;
  const review = await askReview(api, keeper, openingOf(keeper), turns);
  const { next, finished, win_probabilities } = review;
  const reviewed = review.turns.slice(0, turns.length);
  const played = reviewed.map(({ seat, final_score }) => ({ seat: seat - 1, score: final_score }));
  return {
    review,
    played,
    last: reviewed.at(-1),
    tallies: contest === "series" ? await askWins(api, keeper, review) : totalsOf(seats, played),
    isOut: contest === "knockout" ? await askWhoIsOut(api, keeper, review) : [],
    mover: next ? (next.seat ?? next.scores.length + 1) - 1 : undefined,
    start: startingTiles(keeper.turn.rules),
    order: [...seats.keys()],
    parameters: next && { ...next, scores: listed(next.scores) },
    shares: finished && win_probabilities,
  };
}

const totalsOf = (seats, played) =>
  seats.map((_, seat) => {
    const scores = played.filter((turn) => turn.seat === seat).map(({ score }) => score);
    return scores.length > 0 ? sum(scores) : undefined;
  });

// A finished series has no next standing, so its last win is added to the one before.
async function askWins(api, keeper, { next, win_probabilities }) {
  if (next) return next.wins;
  const before = await askReview(api, keeper, openingOf(keeper), keeper.turns.slice(0, -1));
  return before.next.wins.map((wins, seat) => wins + Math.round(win_probabilities[seat]));
}

// A seat with no chance may still be in. It is out if the API would not let it play.
function askWhoIsOut(api, keeper, { next, win_probabilities }) {
  const mayPlay = (seat) => unlessRefused(askReview(api, keeper, { ...next, seat: seat + 1 }, []));
  return Promise.all(
    win_probabilities.map(
      async (chance, seat) => chance < SAME && !(next && (await mayPlay(seat))),
    ),
  );
}

// The turns in rounds, each with the `winners` that it has as a round of its own. A round ends when
// the dice have gone round, and the one being played is the last, even if it is empty.
export function askRounds(api, keeper, { played, mover, shares }) {
  const startsRound = (seat, index) => index === 0 || seat <= played[index - 1].seat;
  const rounds = [];
  for (const [index, { seat }] of played.entries()) {
    if (startsRound(seat, index)) rounds.push([]);
    rounds.at(-1).push(index);
  }
  if (!shares && startsRound(mover, played.length)) rounds.push([]);
  return Promise.all(
    rounds.map(async (indexes) => {
      const turns = indexes.map((index) => keeper.turns[index]);
      return {
        played: indexes.map((index) => played[index]),
        winners: await askWinners(api, keeper, turns),
      };
    }),
  );
}

async function askWinners(api, keeper, turns) {
  if (!CONTESTS[keeper.contest].hasRoundWinners || turns.length === 0) return [];
  const { seats } = keeper;
  const round = { players: seats.length, shut_box: openingOf(keeper).shut_box, basis: "steady" };
  const review = await askReview(api, { ...keeper, contest: "round" }, round, turns);
  return [...seats.keys()].filter(
    (seat) => review.finished && review.win_probabilities[seat] > SAME,
  );
}
