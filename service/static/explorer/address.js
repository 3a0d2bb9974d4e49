// The model as an address, under the API's own names, and back. The score-keeper is in the
// fragment, which is not sent: a long game outgrows a request line, and names stay out of logs.

import { AIMS, DEFAULT_AIM, typedAim } from "./aims.js";
import { queryString, unlessRefused } from "./api.js";
import { askRules, askStart, mendAim, mendTurn, seated } from "./checks.js";
import { CONTESTS, DEFAULT_KEEPER, MOST_SEATS, OPTIONS, SKILLS } from "./contests.js";
import { KINDS } from "./powerups.js";
import {
  areSame,
  backTile,
  isBack,
  kindOf,
  numberOn,
  onlyTiles,
  powerUp,
  readRows,
  sorted,
  startingTiles,
  writeRows,
} from "./tiles.js";
import { newTurn, throwOf } from "./turn.js";
import { RULES } from "./words.js";

const VIEWS = ["play", "keeper", "learn", "variants"];
const DEFAULT_VARIANT = "9-high_shut-any-sum";
const NO_GAME = "rules make no game that can be played here, so this is the classic one.";
const GAME = ["variant", "power_ups", ...Object.keys(RULES)];
const POSITION = /^((back_)?(open|shut|mask)|held)$/;
const PAGE = /^(only_(board|one_die|moves|scoring)|sort|tables|quiz|picks)$/;

// Steps are "5,4:9/r8:1,b7": dice 5 and 4 shut 9, then a roll of 8 shuts 1 and the back row's 7.
// A power-up that is spent goes by its name, among the tiles.

const split = (text, separator) => (text ? text.split(separator) : []);

const writeTiles = (tiles) =>
  tiles.map((tile) => kindOf(tile) ?? (isBack(tile) ? `b${numberOn(tile)}` : tile)).join();

function readTile(text) {
  if (KINDS.includes(text)) return powerUp(text);
  return text[0] === "b" ? backTile(Number(text.slice(1))) : Number(text);
}

const readTiles = (text) => sorted(split(text, ",").map(readTile));

const writeSteps = (steps) =>
  steps.map(({ dice, roll, tiles }) => `${dice ?? `r${roll}`}:${writeTiles(tiles)}`).join("/");

function readStep(text) {
  const [thrown, tiles] = text.split(":");
  const step = thrown[0] === "r" ? { roll: thrown.slice(1) } : { dice: thrown };
  return { ...readThrow(step), tiles: readTiles(tiles) };
}

function readThrow({ dice, roll }) {
  const faces = dice?.normalize("NFKC").match(/[^\s,;+[\]()]+/g);
  return faces ? { dice: faces.map(Number) } : roll ? { roll: Number(roll) } : undefined;
}

const writeTurn = ({ steps, thrown, selected }) => ({
  steps: writeSteps(steps) || undefined,
  ...thrown,
  selected: writeTiles(selected) || undefined,
});

function readTurn(given, turn) {
  const steps = split(given.steps, "/").map(readStep);
  const stuck = steps.at(-1)?.tiles.length === 0 && steps.pop();
  const thrown = stuck ? throwOf(stuck) : readThrow(given);
  return { ...turn, steps, thrown, selected: readTiles(given.selected) };
}

const changed = (values, defaults) =>
  Object.fromEntries(Object.entries(values).filter(([name, value]) => value !== defaults[name]));

export function addressOf({ view, turn, page, keeper, ...game }) {
  const { rules, start } = turn;
  const aim = typedAim(game);
  const search = queryString({
    ...changed({ view, variant: rules.id }, { view: "play", variant: DEFAULT_VARIANT }),
    ...changed(aim, { ...DEFAULT_AIM, objective: impliedObjective(changed(aim, DEFAULT_AIM)) }),
    ...(!areSame(start, startingTiles(rules)) && writeRows("open", start, rules)),
    ...writeTurn(turn),
    aside: writeTiles(turn.aside) || undefined,
    setup: turn.isSettingUp || undefined,
    ...page,
  });
  const fragment = queryString(writeKeeper(keeper));
  return location.pathname + (search && `?${search}`) + (fragment && `#${fragment}`);
}

const writePlay = ({ turns, turn }) => ({
  turns: turns.map(writeSteps).join("_") || undefined,
  ...writeTurn(turn),
});

function writeKeeper({ seats, turns, turn, movers, original, ...options }) {
  const isDefault = JSON.stringify(seats) === JSON.stringify(DEFAULT_KEEPER.seats);
  const played = turn && {
    variant: turn.rules.id,
    ...writePlay({ turns, turn }),
    original: original && queryString(writePlay(original)),
  };
  return [
    ...Object.entries(changed(options, DEFAULT_KEEPER)),
    ...(isDefault ? [] : seats.map(({ name, skill }) => ["seat", `${skill}:${name}`])),
    ...Object.entries(played ?? {}),
  ];
}

// As in the API, a target or prizes need no objective beside them.
const impliedObjective = ({ target, payouts }) => (target ? "target" : payouts ? "payout" : "shut");

const only = (given, isWanted) =>
  Object.fromEntries(Object.entries(given).filter(([name]) => isWanted(name)));

// A list may repeat its name, with or without brackets.
function parametersIn(text) {
  const given = new Map();
  for (const [key, value] of new URLSearchParams(text)) {
    const name = key.replace(/\[\d*\]$/, "");
    given.set(name, given.has(name) ? `${given.get(name)},${value}` : value);
  }
  return Object.fromEntries(given);
}

// The model that an address describes. A part that makes no sense is left out, with a notice.
export async function readAddress(api, address) {
  const { search, hash } = new URL(address, location.href);
  const given = parametersIn(search);
  const notes = [];
  const orElse = (work, note, fallback) =>
    unlessRefused(work, ({ tooLarge }) => {
      notes.push(`The address's ${note}`, ...(tooLarge ? [tooLarge.detail] : []));
      return fallback();
    });

  const choices = only(given, (name) => given[name] && GAME.includes(name));
  const classic = () => askRules(api, { variant: DEFAULT_VARIANT });
  const rules = await (Object.keys(choices).length === 0
    ? classic()
    : orElse(askRules(api, choices), NO_GAME, classic));
  const start = await orElse(
    readStart(api, given, rules),
    `tiles ${given.held ? "or power-ups " : ""}do not fit this box, so this is a new turn.`,
    () => startingTiles(rules),
  );
  const turn = {
    ...readTurn(given, newTurn(rules, start)),
    aside: onlyTiles(readTiles(given.aside)).filter(Number.isInteger),
    isSettingUp: "setup" in given,
  };
  const mended = await mendTurn(api, turn);

  const seating = readSeating(hash.slice(1));
  const keeper = await orElse(
    readKeeper(api, hash.slice(1), seating),
    "scores do not make a game.",
    () => seating,
  );

  const named = given.objective?.trim().toLowerCase() ?? impliedObjective(given);
  const objective = Object.hasOwn(AIMS, named) ? named : "shut";
  if (objective !== named)
    notes.push("The address's aim is unknown, so this plays to shut the box.");
  return mendAim(api, {
    view: VIEWS.includes(given.view) ? given.view : "play",
    turn: mended.turn,
    aim: { ...DEFAULT_AIM, ...only(given, (name) => Object.hasOwn(DEFAULT_AIM, name)), objective },
    page: only(given, (name) => PAGE.test(name)),
    keeper,
    notice: [...notes, ...mended.notes].join(" "),
  });
}

async function readStart(api, given, rules) {
  const position = only(given, (name) => POSITION.test(name));
  const names = Object.keys(position);
  if (names.length === 0) return startingTiles(rules);
  const lacksBack = rules.rows === 2 && !names.some((name) => name.startsWith("back_"));
  const question = {
    variant: rules.id,
    ...(names.join() === "held" && { open: "all" }),
    ...(lacksBack && { back_open: "all" }),
    ...(rules.power_ups && { held: "all" }),
    ...position,
  };
  return readRows(await askStart(api, question), "open");
}

function readSeating(fragment) {
  const given = parametersIn(fragment);
  const seats = new URLSearchParams(fragment).getAll("seat").map((text) => {
    const [skill, ...name] = text.split(":");
    return { name: name.join(":"), skill: SKILLS.has(skill) ? skill : "" };
  });
  return {
    ...DEFAULT_KEEPER,
    ...only(
      given,
      (name) => Object.hasOwn(OPTIONS, name) && OPTIONS[name].choices.has(given[name]),
    ),
    ...(Object.hasOwn(CONTESTS, given.contest) && { contest: given.contest }),
    ...(seats.length >= 2 && { seats: seats.slice(0, MOST_SEATS) }),
    hints: given.hints ? "true" : "",
  };
}

async function readKeeper(api, fragment, seating) {
  const given = parametersIn(fragment);
  if (!given.variant) return seating;
  const rules = await askRules(api, { variant: given.variant });
  const seeded = { ...seating, ...(/^\d{1,9}$/.test(given.seed) && { seed: given.seed }) };
  const read = (play) => readPlay(api, play, rules, seeded);
  const original = given.original ? await read(parametersIn(given.original)) : undefined;
  return { ...(await read(given)), original };
}

async function readPlay(api, given, rules, seating) {
  const turns = split(given.turns, "_").map((steps) => steps.split("/").map(readStep));
  const keeper = await seated(api, { ...seating, turns, turn: readTurn(given, newTurn(rules)) });
  return { ...keeper, turn: (await mendTurn(api, keeper.turn)).turn };
}
