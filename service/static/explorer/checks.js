// The model only ever holds what the API can answer for. Whatever comes from a field or an address
// is put to the API here first, and a refusal is turned into a player's words.

import { AIMS, askLegalMoves, askOdds, askReview, DEFAULT_AIM, goalOf, typedAim } from "./aims.js";
import { listed, unlessRefused } from "./api.js";
import { nameOf } from "./contests.js";
import { countsIn, KINDS, listFrom, plainId } from "./powerups.js";
import { cellFault, writePrizes } from "./prizerows.js";
import { prizesIn } from "./prizes.js";
import { askStanding } from "./standing.js";
import { movesWith } from "./tiles.js";
import { diceOf, isCustom, newTurn, withoutSteps, withThrow } from "./turn.js";
import { inFormsWords, RULES } from "./words.js";

// A review of no steps is the one question that needs neither a position nor a throw.
export const askStart = (api, parameters) => api.post("review", { ...parameters, steps: [] });

const askListing = (api) => api.get("games", { custom: true });

export const askGames = async (api) => (await askListing(api)).games;

export async function askLargeGames(api) {
  const { large_games } = await askListing(api);
  return Promise.all(large_games.map((variant) => askRules(api, { variant })));
}

export async function askRules(api, choices) {
  const isNamed = Object.keys(choices).join() === "variant" && /^[\w-]+$/.test(choices.variant);
  const { variant } = isNamed ? choices : await askStart(api, choices);
  return api.get(`variants/${variant}`);
}

// The rules as the form has them. A limit that follows the dice is blank, so that it goes on to.
export function choicesIn(rules) {
  const choices = Object.fromEntries(Object.keys(RULES).map((name) => [name, String(rules[name])]));
  const hasLimit = rules.one_die_limit && rules.one_die_limit !== diceOf(rules).sides;
  return { ...choices, ...countsIn(rules), one_die_limit: hasLimit ? choices.one_die_limit : "" };
}

// The form's choices as the API takes them. A custom game has only its name and its power-ups.
export function parametersOf(choices, rules) {
  const chosen = Object.entries(choices).filter(([name, value]) => value && !KINDS.includes(name));
  return {
    ...(isCustom(rules) ? { variant: plainId(rules) } : Object.fromEntries(chosen)),
    power_ups: listed(listFrom(choices)),
  };
}

export function rulesFault({ status, errors: [error] }, choices) {
  if (error.parameter === "power_ups") {
    return error.code === "too_large"
      ? "That game is too big to solve with these power-ups. Try fewer, or a smaller box."
      : inFormsWords(error.detail.replace(/^Send/, "Choose"));
  }
  const { count, sides } = diceOf(choices);
  if (choices.board > count * sides && status === 400) {
    return `Tiles go up to what the dice add up to, which is ${count * sides}. Choose fewer tiles, or other dice under House rules.`;
  }
  // A fault of the `variant` has the command that builds its tables, if any can.
  if (error.code === "too_large" && error.parameter !== "variant")
    return "That game is too big to solve. Try fewer tiles or smaller dice.";
  return inFormsWords(error.detail);
}

// For a field that is left blank.
const HOW_TO_TYPE = {
  target: "Type the highest score that will do, such as 10.",
  payouts: "Add at least one prize.",
  players: "Type a number of players from 2 to 12.",
  shut_box: "Choose what a shut box earns.",
};

const needsASmallerGame = ({ objective }) =>
  `This game is too large for “${AIMS[objective].label}”. Choose another aim, or a smaller game.`;

// `{field, message}`, or nothing if the aim is fine.
function aimFault(api, aim, rules) {
  const { fields } = AIMS[aim.objective];
  const blank = fields.find((field) => field !== "scores" && !aim[field]);
  if (blank) return { field: blank, message: HOW_TO_TYPE[blank] };
  if (fields.length === 0) return undefined;
  const answered = askOdds(api, goalOf(aim), newTurn(rules)).then(() => undefined);
  return unlessRefused(answered, ({ errors: [{ detail }], parameters, tooLarge }) => {
    if (tooLarge) return { field: "objective", message: needsASmallerGame(aim) };
    const message = inFormsWords(detail).replace(` in ${rules.id}.`, " in this game.");
    const field = fields.find((name) => parameters.includes(name)) ?? "objective";
    return { field, message: (field === "payouts" && cellFault(aim.payouts)) || message };
  });
}

// The aim in the fields, with any `changes`. If these rules refuse it, it is kept in the fields and
// the address: to be put right, or to come back with rules that it suits. The default aim then lets
// the turn go on, but none of its figures or hints are shown.
export async function mendAim(api, game, changes) {
  const { rules } = game.turn;
  const aim = { ...typedAim(game), ...changes };
  const fault = await aimFault(api, aim, rules);
  if (fault) return { ...game, aim: DEFAULT_AIM, aimFault: { ...fault, drafts: aim } };
  return { ...game, aim: await withPlainPrizes(api, aim, rules), aimFault: undefined };
}

// An address may spell prizes in ways that only the API can read.
async function withPlainPrizes(api, aim, rules) {
  if (aim.objective !== "payout" || !cellFault(aim.payouts)) return aim;
  const prizes = prizesIn(await askOdds(api, goalOf(aim), newTurn(rules)));
  const rows = prizes.map(({ first, last, amount }) => [first, last, amount]);
  return { ...aim, payouts: writePrizes(rows) };
}

export const throwFault = ({ errors: [{ code, detail }] }, { rules }) =>
  `That throw is not allowed here. ${code === "wrong_dice" ? rules.one_die : detail}`;

// As much of a turn as its rules allow, with a sentence for each part that had to go.
export async function mendTurn(api, turn) {
  const notes = [];
  const review = () => askReview(api, goalOf(DEFAULT_AIM), turn);
  if (turn.steps.length > 0 && !(await unlessRefused(review()))) {
    turn = withoutSteps(turn);
    notes.push(
      "The moves so far do not fit these rules, so the review starts again from these tiles.",
    );
  }
  if (!turn.thrown || turn.isSettingUp) return { turn: withThrow(turn, turn.thrown), notes };

  const legal = await unlessRefused(askLegalMoves(api, turn), (refusal) => {
    notes.push(throwFault(refusal, turn.rules));
  });
  const mayGoOn = legal && movesWith(turn.selected, legal).length > 0;
  return { turn: mayGoOn ? turn : withThrow(turn, legal && turn.thrown), notes };
}

// The keeper with its turn on the mover's tiles. The API refuses a contest that cannot be played.
export async function seated(api, keeper) {
  const { played, mover, start, goal, shares } = await askStanding(api, keeper);
  const turn = { ...keeper.turn, start };
  if (!shares) await askOdds(api, goal, newTurn(turn.rules, start));
  return { ...keeper, turn, movers: [...played.map(({ seat }) => seat), mover] };
}

// Names that read the same could not be told apart on the sheet.
export function namesFault(keeper) {
  const names = keeper.seats.map((_, seat) =>
    nameOf(keeper, seat).normalize("NFKC").replace(/\s+/g, " ").toLowerCase(),
  );
  const second = names.findIndex((name, seat) => names.indexOf(name) < seat);
  if (second < 0) return undefined;
  const message = `Player ${names.indexOf(names[second]) + 1} has this name. Choose another.`;
  return { field: `name-${second + 1}`, message };
}

const OBSTACLES = { rows: "two rows", scoring: "this kind of score", power_ups: "power-ups" };

// A custom game may be refused for a cause of its own, which only the API can name.
export function contestFault({ errors: [{ parameter, detail }], tooLarge }, { contest }) {
  if (tooLarge) {
    const message = "This game is too large for contests and bots. Choose a smaller one.";
    return { field: "contest", message };
  }
  const obstacle = OBSTACLES[parameter];
  const why = obstacle ? `A ${contest} cannot be played with ${obstacle}.` : detail;
  return { field: "contest", message: `${why} Change the contest or the rules.` };
}
