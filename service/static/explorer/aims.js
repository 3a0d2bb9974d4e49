// What a turn is played for. Every hint, figure, chart and review is asked for through a *goal*:
// the routes and parameters of one aim or contest, so that no two cards can play for different ends.

import { unlessRefused } from "./api.js";
import { isBoxShut, openTiles, positionOf, stepsOf } from "./turn.js";

// The fields keep what was typed, even while another aim is chosen.
export const DEFAULT_AIM = {
  objective: "shut",
  target: "10",
  payouts: "0:10, 1-5:2",
  players: "2",
  scores: "",
  shut_box: "wins",
};

export const AIMS = {
  shut: { label: "Shutting the box", fields: [], name: () => "shutting the box" },
  score: { label: "The lowest score", fields: [], name: () => "the lowest score" },
  target: {
    label: "A target score",
    fields: ["target"],
    name: ({ target }) => `a score of ${target} or less`,
  },
  payout: { label: "Prizes", fields: ["payouts"], name: () => "the most in prizes" },
  round: {
    label: "Winning a round",
    fields: ["players", "scores", "shut_box"],
    name: ({ players }) => `winning a round of ${players}`,
  },
};

// The aim as it was typed, even if it was refused.
export const typedAim = ({ aim, aimFault }) => aimFault?.drafts ?? aim;

export const fieldsOf = (aim) =>
  Object.fromEntries(AIMS[aim.objective].fields.map((name) => [name, aim[name]]));

export const scoresOf = ({ scores }) =>
  (scores.normalize("NFKC").match(/\d+(\.\d+)?/g) ?? []).map(Number);

export function goalOf(aim) {
  const name = AIMS[aim.objective].name(aim);
  if (aim.objective !== "round") {
    return { name, parameters: { objective: aim.objective, ...fieldsOf(aim) } };
  }
  return {
    name,
    contest: "round",
    parameters: { ...fieldsOf(aim), scores: aim.scores || undefined },
  };
}

const here = (turn) => positionOf(turn.rules, openTiles(turn));

export const askLegalMoves = (api, turn) =>
  api.get("legal-moves", { ...here(turn), ...turn.thrown });

export const askOdds = (api, { contest, parameters }, turn) =>
  api.get(contest ? `contests/${contest}` : "odds", { ...here(turn), ...parameters });

export function askHint(api, { contest, parameters }, turn) {
  const question = { ...here(turn), ...turn.thrown, ...parameters, explain: true };
  return api.get(contest ? `contests/${contest}` : "best-move", question);
}

// The odds before the throw and, if there is one, the hint. While tiles are being set up, the
// throw may not suit them yet.
export async function askAdvice(api, goal, turn) {
  const [odds, hint, legal] = await Promise.all([
    askOdds(api, goal, turn),
    turn.thrown && unlessRefused(askHint(api, goal, turn)),
    turn.thrown && unlessRefused(askLegalMoves(api, turn)),
  ]);
  const isShut = isBoxShut(turn);
  const isStuck = !isShut && Boolean(hint?.turn_over);
  return { goal: { ...goal, basis: odds.basis }, odds, hint, legal, isShut, isStuck };
}

export function askDistribution(api, { contest, parameters }, rules, open) {
  const question = { ...positionOf(rules, open), ...parameters };
  return contest
    ? api.get(`contests/${contest}`, { ...question, distribution: true })
    : api.get("score-distribution", question);
}

export async function askReview(api, { contest, parameters }, { rules, start, steps }) {
  const question = { ...positionOf(rules, start), ...parameters };
  const played = { steps: stepsOf(rules, steps) };
  if (!contest) return api.post("review", { ...question, ...played });
  const { turns } = await api.post("contests/review", { ...question, contest, turns: [played] });
  return turns[0];
}
