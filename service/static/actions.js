// Everything that a player can do. Each action checks that it still makes sense, since a second tap
// may be waiting behind the first, and gives back the same game if it does not.

import { askLegalMoves, goalOf } from "./aims.js";
import { unlessRefused } from "./api.js";
import {
  aimFault,
  askRules,
  choicesIn,
  contestFault,
  mendAim,
  mendTurn,
  rulesFault,
  seated,
} from "./checks.js";
import { askStanding, nameOf } from "./contests.js";
import { tileName, tilesName } from "./format.js";
import { turnIn, withTurn } from "./store.js";
import {
  areSame,
  includesAll,
  readRows,
  startingTiles,
  toggled,
  withCoveredOpen,
  without,
} from "./tiles.js";
import {
  isCustom,
  newTurn,
  openTiles,
  positionOf,
  randomThrow,
  withMove,
  withoutSteps,
  withThrow,
} from "./turn.js";
import { FIXED_RULES } from "./words.js";

const noting = (game, ...notes) => ({ ...game, notice: notes.filter(Boolean).join(" ") });

const legalMoves = async (api, turn) =>
  (await askLegalMoves(api, turn)).moves.map((move) => readRows(move, "tiles"));

export const showView = (view) => (game) => ({ ...game, view });

export const setPage = (changes) => (game) => ({ ...game, page: { ...game.page, ...changes } });

// Throwing and moving

export const setThrow = (thrown) => async (game, api) => {
  const turn = withThrow(turnIn(game), thrown);
  if (openTiles(turn).length === 0) return game;
  const isAllowed = turn.isSettingUp || (await unlessRefused(askLegalMoves(api, turn)));
  return isAllowed ? withTurn(game, turn) : noting(game, "That throw is not allowed here.");
};

export const throwDice = (count) => (game, api) => {
  const { rules, thrown } = turnIn(game);
  return thrown ? game : setThrow(randomThrow(rules, count))(game, api);
};

// With no tiles, this ends a turn that is stuck.
export const playMove = (tiles) => async (game, api) => {
  const turn = turnIn(game);
  if (!turn.thrown || turn.isSettingUp) return game;
  const moves = await legalMoves(api, turn);
  if (!(moves.length > 0 ? moves : [[]]).some((move) => areSame(move, tiles))) return game;
  const next = withTurn(game, withMove(turn, tiles));
  return game.view === "keeper" ? passOnIfOver(next, api) : next;
};

export const tapTile = (tile) => async (game, api) => {
  const turn = turnIn(game);
  if (turn.isSettingUp) return flipTile(game, tile);
  const moves = turn.thrown ? await legalMoves(api, turn) : [];
  const orSetUp = game.view === "play" && "To copy a real box, choose Set up tiles.";
  if (moves.length === 0)
    return noting(game, "Tiles are shut after a throw that fits them.", orSetUp);

  const selected = toggled(turn.selected, tile);
  const fitting = moves.filter((move) => includesAll(move, selected));
  if (fitting.length === 0)
    return noting(game, `No move here takes ${tilesName(selected)}.`, orSetUp);
  // A whole move waits to be confirmed only if it is also part of a longer one.
  const isWhole = fitting.length === 1 && areSame(fitting[0], selected);
  return isWhole ? playMove(selected)(game, api) : withTurn(game, { ...turn, selected });
};

export function restart(game) {
  const turn = newTurn(game.turn.rules);
  return noting(
    { ...game, turn },
    game.turn.steps.length > 0 && "A new turn. Undo brings back the last.",
  );
}

// Setting up

export const setUpTiles = (isSettingUp) => async (game, api) => {
  const { turn, notes } = await mendTurn(api, { ...game.turn, isSettingUp });
  return noting({ ...game, turn }, ...notes);
};

function flipTile(game, tile) {
  const { rules, steps } = game.turn;
  if (!startingTiles(rules).includes(tile))
    return noting(game, `Tile ${tile} is never open in this game.`);
  const open = openTiles(game.turn);
  const start = withCoveredOpen(toggled(open, tile), rules);
  if (areSame(start, open))
    return noting(game, `Shut the tile in front of ${tileName(tile)} first.`);
  const note = steps.length > 0 && "The review starts again from these tiles. Undo brings it back.";
  return noting({ ...game, turn: { ...withoutSteps(game.turn), start } }, note);
}

// Rules and aim. A refused value stays in its field as a draft, and goes with the next edit, so
// that two fields which must agree can be changed in either order.

export const chooseGame = (variant) => async (game, api) =>
  changeRules(game, api, await askRules(api, { variant }));

export const editRule = (field, value) => async (game, api) => {
  if (isCustom(game.turn.rules)) return noting(game, FIXED_RULES);
  const drafts = { ...game.rulesFault?.drafts, [field]: value };
  const choices = { ...choicesIn(game.turn.rules), ...drafts };
  const sent = Object.fromEntries(Object.entries(choices).filter(([, choice]) => choice));
  return unlessRefused(
    askRules(api, sent).then(async (rules) => {
      const next = await changeRules(game, api, rules);
      const hasEffect = choicesIn(rules)[field] === value;
      return hasEffect ? next : noting(next, "That choice makes no difference under these rules.");
    }),
    (refusal) => ({
      ...game,
      rulesFault: { field, drafts, message: rulesFault(refusal, field, choices) },
    }),
  );
};

// Tiles that were shut stay shut.
async function changeRules(game, api, rules) {
  const old = game.turn;
  const [before, after] = [old.rules, rules].map(startingTiles);
  const kept = (open) => withCoveredOpen(without(after, without(before, open)), rules);
  const isSameBox = areSame(before, after);
  const moved = isSameBox ? old : { ...old, start: kept(openTiles(old)), steps: [] };
  const { turn, notes } = await mendTurn(api, { ...moved, rules });
  const isUnderWay = !areSame(openTiles(turn), after) && rules.id !== old.rules.id;
  return noting(
    await mendAim(api, { ...game, turn, page: withoutQuiz(game), rulesFault: undefined }),
    isUnderWay && "The rules have changed, and the shut tiles stay shut.",
    isUnderWay && turn.steps.length > 0 && "The moves so far are judged by the new rules.",
    old.steps.length > moved.steps.length && "The review starts again from these tiles.",
    ...notes,
  );
}

const withoutQuiz = ({ page }) => ({ ...page, quiz: undefined, picks: undefined });

export const editAim = (field, value) => async (game, api) => {
  if (field === "objective")
    return changeAim(game, await mendAim(api, { ...game, aim: { ...game.aim, objective: value } }));
  const drafts = { ...game.aimFault?.drafts, [field]: value.trim() };
  const aim = { ...game.aim, ...drafts };
  const fault = await aimFault(api, aim, game.turn.rules);
  if (fault) return { ...game, aimFault: { ...fault, drafts } };
  return changeAim(game, { ...game, aim, aimFault: undefined });
};

function changeAim(game, next) {
  if (!game.aimFault && !next.aimFault && JSON.stringify(game.aim) === JSON.stringify(next.aim))
    return game;
  const note = `The moves so far are now judged by the new aim: ${goalOf(next.aim).name}.`;
  return noting({ ...next, page: withoutQuiz(game) }, game.turn.steps.length > 0 && note);
}

// Keeping score

export const editKeeper = (change) => (game) => ({
  ...game,
  keeper: { ...game.keeper, ...change(game.keeper) },
  keeperFault: undefined,
});

export const startContest = (game, api) => {
  if (game.keeper.turn) return game;
  const { rules } = game.turn;
  return unlessRefused(
    seated(api, { ...game.keeper, turns: [], turn: newTurn(rules) }).then((keeper) => ({
      ...game,
      keeper,
    })),
    (refusal) => ({
      ...game,
      keeperFault: { field: "contest", message: contestFault(refusal, game.keeper) },
    }),
  );
};

export const leaveContest = (game) =>
  noting(
    editKeeper(() => ({ turns: [], turn: undefined }))(game),
    "Undo brings back the last game.",
  );

async function passOnIfOver(game, api) {
  const { keeper } = game;
  const { rules, steps } = keeper.turn;
  const isShut = openTiles(keeper.turn).length === 0;
  if (!isShut && steps.at(-1).tiles.length > 0 && keeper.contest !== "race") return game;
  const { mover } = await askStanding(api, keeper);
  const next = await seated(api, {
    ...keeper,
    turns: [...keeper.turns, steps],
    turn: newTurn(rules),
  });
  return noting({ ...game, keeper: next }, isShut && `${nameOf(keeper, mover)} shut the box!`);
}

// One throw or one move by a bot, if its turn is still as it was seen. It ignores the standings.
export const playBot = (seen, skill) => async (game, api) => {
  const { turn, contest } = game.keeper;
  if (turn !== seen || game.view !== "keeper") return game;
  const { choice } = await api.get("bot", {
    ...positionOf(turn.rules, openTiles(turn)),
    ...turn.thrown,
    objective: contest === "race" ? "shut" : "score",
    skill,
    seed: Math.floor(Math.random() * 1e9),
  });
  const action = turn.thrown
    ? playMove(choice ? readRows(choice, "tiles") : [])
    : throwDice(choice.dice_count);
  return action(game, api);
};
