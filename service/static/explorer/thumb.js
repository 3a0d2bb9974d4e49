// The best rule of thumb for a game and an aim, and how to say it to a child.

import { POWER_UPS } from "./powerups.js";
import { startingTiles } from "./tiles.js";
import { diceOf, isCustom, positionOf } from "./turn.js";

// What to do, and how to settle a tie. Of rules that play equally well, the first is the simplest.
const MOVE_RULES = {
  highest_tile: [
    "Shut the highest tile that you can.",
    "If several moves do that, take the one whose next tile is highest.",
  ],
  lowest_tiles: [
    "Shut the lowest tile that you can.",
    "If several moves do that, take the one whose next tile is lowest.",
  ],
  fewest_tiles: [
    "Shut as few tiles as you can.",
    "If several moves do that, take the one with the highest tile, then the next highest.",
  ],
  most_tiles: [
    "Shut as many tiles as you can.",
    "If several moves do that, take the one that leaves the highest tile open.",
  ],
};
const DICE_STRATEGIES = ["most", "fewest"];

// Its `policy` is as /evaluate takes it.
export async function chooseThumb(api, rules, { parameters: { objective, target, payouts } }) {
  const question = {
    ...positionOf(rules, startingTiles(rules)),
    payouts: objective === "target" ? `0-${target}:1` : payouts, // a target is a prize of 1
  };
  const answers = await Promise.all(
    DICE_STRATEGIES.map((dice_strategy) => api.get("strategies", { ...question, dice_strategy })),
  );
  const candidates = Object.keys(MOVE_RULES).flatMap((rule) =>
    answers.map(({ strategies }, index) => ({
      ...strategies.find(({ name }) => name === rule),
      dice_strategy: DICE_STRATEGIES[index],
    })),
  );
  const figure = objective === "shut" ? "shut_probability" : "expected_payout";
  const prize = (each) => each[figure] ?? 0; // the lowest score has none
  const byMerit = (a, b) => prize(b) - prize(a) || a.expected_score - b.expected_score;
  const [best] = candidates.toSorted(byMerit);
  return {
    policy: { otherwise: best.name, dice_strategy: best.dice_strategy },
    // Where the rules leave no choice of dice, both strategies play alike.
    choosesDice: candidates.some((each) => each.name === best.name && byMerit(each, best) !== 0),
  };
}

// Where a throw and any one tile settle the whole move, a rule that picks a tile meets no ties.
const isSettledByATile = (rules) =>
  !isCustom(rules) &&
  !rules.power_ups &&
  rules.operations.length === 1 &&
  ["thai", "match_dice", "max_two"].includes(rules.moves);

export function moveRule(rules, { otherwise }) {
  const [rule, tieBreak] = MOVE_RULES[otherwise];
  const picksATile = ["highest_tile", "lowest_tiles"].includes(otherwise);
  const sentences = [
    rule,
    !(picksATile && isSettledByATile(rules)) && tieBreak,
    rules.rows === 2 && "If a number is in both rows, take the front one.",
  ];
  return sentences.filter(Boolean).join(" ");
}

export function spendingRule({ power_ups }) {
  const names = [...new Set(power_ups)].map((kind) => POWER_UPS[kind].name);
  const which = names.length > 1 ? ` Then use the first that you can: ${names.join(", ")}.` : "";
  return `Use a power-up only when you have no other move.${which}`;
}

export function diceRule(rules, { dice_strategy }) {
  const { count, sides } = diceOf(rules);
  const tiles = rules.rows === 2 ? "exposed tiles" : "open tiles";
  if (count === 2) {
    return dice_strategy === "most"
      ? "Throw two dice, even when you may throw one."
      : `When you may choose, throw one die if the ${tiles} add up to ${sides} or less. Otherwise throw two.`;
  }
  return dice_strategy === "most"
    ? "Throw as many dice as you may."
    : `When you may choose, add up the ${tiles}. Throw the fewest dice that can reach that total, or else the most.`;
}
