// How a race stands (standing.js). The API reviews no races, so this follows the rows itself.
// A turn is one throw.

import { askLegalMoves, askOdds, askReview, DEFAULT_AIM, goalOf } from "./aims.js";
import { listed } from "./api.js";
import { skillsOf } from "./contests.js";
import { sum } from "./format.js";
import { frontOf, range, startingTiles } from "./tiles.js";
import { newTurn, openTiles, throwOf, withThrow } from "./turn.js";

const TO_SHUT = goalOf(DEFAULT_AIM);

export async function askRace(api, keeper) {
  const { seats, stuck, turns } = keeper;
  const { rules } = keeper.turn;
  const skills = skillsOf(keeper);
  const rows = seats.map(() => startingTiles(rules));
  const scores = seats.map(() => undefined); // of those who are out
  const throwing = (first) =>
    range(first, first + seats.length - 1)
      .map((seat) => seat % seats.length)
      .filter((seat) => !scores[seat]);

  const played = [];
  let mover = 0;
  let last;
  for (const steps of turns) {
    const [step] = steps;
    const turn = newTurn(rules, rows[mover]);
    last = { ...turn, steps };
    rows[mover] = openTiles(last);
    if (stuck === "out" && step.tiles.length === 0)
      scores[mover] = (await askLegalMoves(api, withThrow(turn, throwOf(step)))).score;
    played.push({ seat: mover, tiles: step.tiles, score: scores[mover] });
    mover = throwing(mover + 1)[0] ?? mover;
  }

  const out = [...seats.keys()].filter((seat) => scores[seat]);
  const rivals = throwing(mover).slice(1);
  const isDeadlocked = stuck === "misses" && !(await canAnyBeShut(api, rules, rows));
  const isWinner =
    out.length === seats.length
      ? scores.map((score) => score === Math.min(...scores))
      : rows.map((row) => isDeadlocked || row.length === 0);
  return {
    played,
    last: last && (await askReview(api, TO_SHUT, last)),
    tallies: rows,
    isOut: scores.map(Boolean),
    mover,
    start: rows[mover],
    order: [...throwing(mover), ...out],
    parameters: {
      stuck,
      // With two rows or power-ups the API refuses, and says why, once it can read the question.
      rivals: listed(rivals.map((seat) => frontOf(rows[seat]).join()))?.join("/"),
      scores: listed(out.map((seat) => scores[seat])),
      skills: skills && throwing(mover).map((seat) => skills[seat]),
    },
    shares: isWinner.includes(true) && isWinner.map((won) => won / sum(isWinner)),
    isDeadlocked,
    areAllOut: out.length === seats.length,
  };
}

async function canAnyBeShut(api, rules, rows) {
  const odds = await Promise.all(rows.map((row) => askOdds(api, TO_SHUT, newTurn(rules, row))));
  return odds.some(({ shut_probability }) => shut_probability > 0);
}
