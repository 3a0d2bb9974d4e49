// The rules in a player's words. A choice is its name, then what it means.

import { countOf, plainId, POWER_UPS } from "./powerups.js";
import { range } from "./tiles.js";
import { diceOf } from "./turn.js";

const NUMBERS = ["no", "one", "two", "three", "four", "five", "six"];

export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const diceName = (count) => `${NUMBERS[count]} ${count === 1 ? "die" : "dice"}`;
export const listOf = (items, type = "conjunction") =>
  new Intl.ListFormat("en-GB", { type }).format(items);

export const choicesOf = (values, name = String) =>
  new Map(values.map((value) => [String(value), [name(value)]]));
const explained = (choices) => new Map(Object.entries(choices));

const DICE_SETS = range(1, 6).flatMap((count) => range(2, 20).map((sides) => `${count}d${sides}`));

function diceSetName(dice_set) {
  const { count, sides } = diceOf({ dice_set });
  return `${capital(diceName(count))} of ${sides} sides`;
}

const MOST_TILES = 24;
const MOST_OPEN = (MOST_TILES * (MOST_TILES + 1)) / 2; // all of them, added up
const OPERATIONS = ["add", "subtract", "multiply", "divide"];
const OPERATION_SETS = range(1, 15).map((bits) => OPERATIONS.filter((_, bit) => (bits >> bit) & 1));

export const RULES = {
  board: { label: "Tiles", choices: choicesOf(range(1, MOST_TILES)) },
  one_die: {
    label: "Throwing one die",
    choices: explained({
      high_shut: [
        "Allowed once high tiles are shut",
        "You may throw one die once every tile above 6 is shut.",
      ],
      high_shut_forced: [
        "Required once high tiles are shut",
        "You must throw one die once every tile above 6 is shut.",
      ],
      low_total: [
        "Allowed when little is left",
        "You may throw one die when the open tiles add up to 6 or less.",
      ],
      low_total_forced: [
        "Required when little is left",
        "You must throw one die when the open tiles add up to 6 or less.",
      ],
      any_time: ["Always allowed", "You choose how many dice before every throw."],
      never: ["Never allowed", "You always throw all the dice."],
    }),
  },
  moves: {
    label: "A throw shuts",
    choices: explained({
      any: ["Any tiles that add up", "5 and 3 shut 8, or 1 and 7, or 1, 2 and 5, and so on."],
      max_two: [
        "One or two tiles that add up",
        "5 and 3 shut 8, or 1 and 7, but never three tiles.",
      ],
      match_dice: ["The total, or both dice", "5 and 3 shut 8, or both 5 and 3."],
      thai: [
        "One tile: a die or the total",
        "5 and 3 shut 8, or 5, or 3. This is Thai style, or Jackpot.",
      ],
      either_or_both: [
        "The total, a die, or both dice",
        "5 and 3 shut 8, or 5, or 3, or both 5 and 3.",
      ],
    }),
  },
  scoring: {
    label: "The score",
    choices: explained({
      sum: ["Open tiles added up", "1, 5 and 9 score 15."],
      digital: ["Open tiles read as one number", "1, 5 and 9 score 159."],
      count: ["Open tiles counted", "1, 5 and 9 score 3."],
      front_double: ["Front tiles count twice", "With two rows, a front 5 and a back 9 score 19."],
    }),
  },
  dice_set: { label: "Dice", isHouseRule: true, choices: choicesOf(DICE_SETS, diceSetName) },
  one_die_limit: {
    label: "Limit for one die",
    isHouseRule: true,
    meaning: "Takes the place of the 6 in the rules for throwing one die.",
    choices: choicesOf(["", ...range(1, MOST_OPEN)], (limit) =>
      String(limit || "A die's highest face"),
    ),
  },
  operations: {
    label: "With the two dice, you may",
    isHouseRule: true,
    meaning: "Pick one for each throw, larger die first, and shut tiles that add up to the result.",
    choices: choicesOf(OPERATION_SETS, (set) => capital(listOf(set, "disjunction"))),
  },
  rows: {
    label: "Rows",
    isHouseRule: true,
    choices: explained({
      1: ["One row", "The usual box."],
      2: [
        "Two rows",
        "A back tile can be shut once the tile in front of it is, even in the same move.",
      ],
    }),
  },
};

export const ruleName = (rule, value) => RULES[rule].choices.get(String(value))[0];

export const GAME_NAMES = {
  classic: "Classic",
  full_house: "Full House (12 tiles)",
  thai: "Thai (Jackpot)",
  double_shutter: "Double Shutter (two rows)",
  twenty_twelve: "Twenty-Twelve (a 20-sided die)",
  classroom: "Classroom (+ − × ÷)",
};

// A custom game's name is in snake case.
export const titleOf = (name) =>
  Object.hasOwn(GAME_NAMES, name) ? GAME_NAMES[name] : capital(name.replaceAll("_", " "));

function powerUpsName(kinds) {
  const counted = [...new Set(kinds)].map((kind) => {
    const [count, { name, plural }] = [countOf(kinds, kind), POWER_UPS[kind]];
    return count === 1 ? `a ${name}` : `${NUMBERS[count]} ${plural}`;
  });
  return listOf(counted);
}

// A game keeps its name with power-ups.
export const namedGame = (rules, games) => games.find(({ id }) => id === plainId(rules));

export function gameName(rules, games, unnamed = "Your own rules") {
  const named = namedGame(rules, games);
  const name = named ? titleOf(named.name) : `${unnamed} (${rules.board} tiles)`;
  return rules.power_ups ? `${name} with ${powerUpsName(rules.power_ups)}` : name;
}

// A custom game gives the same words for each rule that it overrides.
export const rulesInWords = ({ rules }) => [...new Set(Object.values(rules))].join(" ");

export const wordsFor = (names, { rules }) =>
  rulesInWords({ rules: names.flatMap((name) => rules[name] ?? []) });

// What sets a named game apart, which is all that a player of the classic one needs to be told.
export function ownRules(played, games) {
  const rules = namedGame(played, games)?.rules;
  if (!rules) return "";
  const classic = games.find(({ name }) => name === "classic").rules;
  const own = Object.entries(rules).filter(([name, words]) => words !== classic[name]);
  return rulesInWords({ rules: Object.fromEntries(own) });
}

export const FIXED_RULES =
  "This game's rules cannot be changed one by one. To set your own, first choose Classic.";

export const SHUT_BOX = explained({
  wins: ["Wins the round at once"],
  scores_zero: ["Scores 0, and can be tied"],
  wins_double: ["Wins at once, and double stakes"],
});

const SETTINGS = explained({ ...RULES, shut_box: { label: "A shut box", choices: SHUT_BOX } });

// The API's words for a refusal, with each `name=value` as the form has it.
export const inFormsWords = (detail) =>
  detail.replace(/^Send/, "Type").replace(/(\w+)=([\w,]*\w)/g, (setting, name, value) => {
    if (name === "power_ups") return `“Power-ups: ${powerUpsName(value.split(","))}”`;
    const { label, choices } = SETTINGS.get(name) ?? {};
    return choices?.has(value) ? `“${label}: ${choices.get(value)[0]}”` : setting;
  });
