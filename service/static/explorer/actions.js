// What a player can do to a turn, its rules and its aim. Each action checks that it still makes sense,
// since a second tap may be waiting behind the first, and gives back the same game if it does not.

import { askLegalMoves, goalOf, typedAim } from "./aims.js";
import { unlessRefused } from "./api.js";
import {
  askRules,
  choicesIn,
  mendAim,
  mendTurn,
  parametersOf,
  rulesFault,
  throwFault,
} from "./checks.js";
import { moveDone, tileName, tilesName } from "./format.js";
import { passOnIfOver } from "./keeping.js";
import { KINDS, ruleOf } from "./powerups.js";
import { turnIn, turnNumber, withTurn } from "./store.js";
import {
  areSame,
  isPowerUp,
  kindOf,
  movesWith,
  onlyTiles,
  readRows,
  sorted,
  spentBy,
  startingTiles,
  toggled,
  withCoveredOpen,
  without,
} from "./tiles.js";
import {
  isBoxShut,
  isCustom,
  newTurn,
  openTiles,
  randomThrow,
  withMove,
  withoutSteps,
  withThrow,
} from "./turn.js";
import { FIXED_RULES, wordsFor } from "./words.js";

const noting = (game, ...notes) => ({ ...game, notice: notes.filter(Boolean).join(" ") });

export const showView = (view) => (game) => ({ ...game, view });

export const setPage = (changes) => (game) => ({ ...game, page: { ...game.page, ...changes } });

// Throwing and moving

// Tapped tiles look shut. So going on to something else plays them, or says why it cannot.
const afterSelection = (action) => async (game, api) => {
  const { selected } = turnIn(game);
  if (onlyTiles(selected).length === 0) return action(game, api);
  const played = await playMove(selected)(game, api);
  if (turnNumber(played) !== turnNumber(game))
    return noting(played, played.notice, `That ${moveDone(selected)}, and ended the turn.`);
  const next = await action(played, api);
  const isDropped = played === game && turnIn(next).selected.length === 0;
  const note = isDropped && `Nothing was shut: ${tilesName(selected)} was only part of a move.`;
  return noting(next, note, next.notice);
};

export const setThrow = (thrown) =>
  afterSelection(async (game, api) => {
    const turn = withThrow(turnIn(game), thrown);
    if (isBoxShut(turn)) return game;
    if (turn.isSettingUp) return withTurn(game, turn);
    const thrownIn = askLegalMoves(api, turn).then(() => withTurn(game, turn));
    return unlessRefused(thrownIn, (refusal) => noting(game, throwFault(refusal, turn.rules)));
  });

export const throwDice = (count) => (game, api) => {
  const { rules, thrown } = turnIn(game);
  return thrown ? game : setThrow(randomThrow(rules, count))(game, api);
};

// With no tiles, this ends a turn that is stuck.
export const playMove = (tiles) => async (game, api) => {
  const turn = turnIn(game);
  if (!turn.thrown || turn.isSettingUp) return game;
  const moves = (await askLegalMoves(api, turn)).moves.map((move) => readRows(move, "tiles"));
  if (!(moves.length > 0 ? moves : [[]]).some((move) => areSame(move, tiles))) return game;
  const next = withTurn(game, withMove(turn, tiles));
  return game.view === "keeper" ? passOnIfOver(next, api) : next;
};

export const tapTile = (tile) => async (game, api) => {
  const turn = turnIn(game);
  if (turn.isSettingUp) return flipTile(game, tile);
  const legal = turn.thrown && (await askLegalMoves(api, turn));
  if (isPowerUp(tile)) return tapPowerUp(tile, legal)(game, api);
  const orSetUp = game.view === "play" && "To copy a real box, choose Set up tiles.";
  const rule = legal && moveRuleOf(turn);
  if (!legal?.moves.length)
    return noting(game, "Tiles are shut after a throw that fits them.", rule, orSetUp);

  const selected = toggled(turn.selected, tile);
  const fitting = movesWith(selected, legal);
  const shut = onlyTiles(selected);
  if (fitting.length === 0 && movesWith(shut, legal).some(({ tiles }) => areSame(tiles, shut))) {
    const played = await playMove(shut)(game, api);
    return noting(played, `That needed no ${tileName(spentBy(selected))}.`, played.notice);
  }
  const isCovered = withCoveredOpen(without(openTiles(turn), selected), turn.rules).includes(tile);
  if (fitting.length === 0 && isCovered)
    return noting(game, `Shut the tile in front of ${tileName(tile)} first.`);
  const refusal = spentBy(selected) ? "You cannot use" : "No move here takes";
  if (fitting.length === 0)
    return noting(game, `${refusal} ${tilesName(selected)}.`, rule, orSetUp);
  return select(selected, fitting)(game, api);
};

// The game's own words for the kind of move that is being picked.
function moveRuleOf({ rules, selected }) {
  if (spentBy(selected)) return ruleOf(kindOf(spentBy(selected)), rules);
  return wordsFor(["operations", "moves"], rules);
}

// A power-up starts the move afresh, and a second tap puts it back.
const tapPowerUp = (tile, legal) => (game, api) => {
  const turn = turnIn(game);
  if (turn.selected.includes(tile)) return withTurn(game, withThrow(turn, turn.thrown));
  if (!openTiles(turn).includes(tile)) return noting(game, `You have no ${tileName(tile)} left.`);
  const fitting = legal ? movesWith([tile], legal) : [];
  if (fitting.length > 0) return select([tile], fitting)(game, api);
  const when = legal ? "on this throw" : "before a throw";
  const rule = ruleOf(kindOf(tile), turn.rules);
  return noting(game, `Your ${tileName(tile)} cannot be used ${when}.`, rule);
};

// A whole move waits to be confirmed only if it is also part of a longer one, or has dice to show.
const select = (selected, [move, another]) =>
  !another && !move.nudged && areSame(move.tiles, selected)
    ? playMove(selected)
    : (game) => withTurn(game, { ...turnIn(game), selected });

export function restart(game) {
  const turn = newTurn(game.turn.rules);
  return noting(
    { ...game, turn },
    game.turn.steps.length > 0 && "A new turn. Undo brings back the last.",
  );
}

// Setting up

export const setUpTiles = (isSettingUp) =>
  afterSelection(async (game, api) => {
    const { turn, notes } = await mendTurn(api, { ...game.turn, isSettingUp });
    return noting({ ...game, turn }, ...notes);
  });

function flipTile(game, tile) {
  const { rules, steps } = game.turn;
  if (!startingTiles(rules).includes(tile))
    return noting(game, `Tile ${tile} is never open in this game.`);
  const open = openTiles(game.turn);
  // A power-up counts down, and from none goes back to all that the game gives.
  const all = startingTiles(rules).filter((each) => each === tile);
  const flipped = open.includes(tile) ? without(open, [tile]) : [...open, ...all];
  const start = withCoveredOpen(flipped, rules);
  if (areSame(start, open))
    return noting(game, `Shut the tile in front of ${tileName(tile)} first.`);
  const note = steps.length > 0 && "The review starts again from these tiles. Undo brings it back.";
  return noting({ ...game, turn: { ...withoutSteps(game.turn), start } }, note);
}

// Rules and aim. A refused value stays in its field as a draft, and goes with the next edit, so
// that two fields which must agree can be changed in either order.

export const chooseGame = (variant) => async (game, api) =>
  changeRules(game, api, await askRules(api, { variant }));

// The power-ups come along, if they go with that game.
export const chooseNamedGame = (variant) => (game, api) => {
  const { power_ups } = game.turn.rules;
  if (!power_ups) return chooseGame(variant)(game, api);
  return unlessRefused(
    askRules(api, { variant, power_ups }).then((rules) => changeRules(game, api, rules)),
    async (refusal) => {
      const next = await chooseGame(variant)(game, api);
      const why = rulesFault(refusal, choicesIn(next.turn.rules));
      return noting(next, "The power-ups are left out.", why, next.notice);
    },
  );
};

export const editRule = (field, value) => async (game, api) => {
  if (isCustom(game.turn.rules) && !KINDS.includes(field)) return noting(game, FIXED_RULES);
  const drafts = { ...game.rulesFault?.drafts, [field]: value };
  const choices = { ...choicesIn(game.turn.rules), ...drafts };
  return unlessRefused(
    askRules(api, parametersOf(choices, game.turn.rules)).then(async (rules) => {
      const next = await changeRules(game, api, rules);
      const hasEffect = choicesIn(rules)[field] === value;
      return hasEffect ? next : noting(next, "That choice makes no difference under these rules.");
    }),
    (refusal) => ({
      ...game,
      rulesFault: { field, drafts, message: rulesFault(refusal, choices) },
    }),
  );
};

// Shut tiles stay shut. Those that the new box cannot have down are set aside, for one that can.
function inBoxOf(rules, turn) {
  const [before, after] = [turn.rules, rules].map(startingTiles);
  if (areSame(before, after)) return { ...turn, rules };
  const gone = without(before, openTiles(turn));
  const shut = sorted([...gone, ...without(turn.aside, gone)]);
  const start = withCoveredOpen(without(after, shut), rules);
  const aside = onlyTiles(without(shut, without(after, start)));
  return { ...turn, rules, start, steps: [], aside };
}

async function changeRules(game, api, rules) {
  const old = game.turn;
  const moved = inBoxOf(rules, old);
  const { turn, notes } = await mendTurn(api, moved);
  const isChanged = rules.id !== old.rules.id;
  const isUnderWay = isChanged && !areSame(openTiles(turn), startingTiles(rules));
  const covered = without(turn.aside, old.aside).filter((tile) => turn.start.includes(tile));
  const isDropped = onlyTiles(old.selected).length > turn.selected.length;
  const cleared = { page: withoutQuiz(game), rulesFault: undefined, keeperFault: undefined };
  return noting(
    await mendAim(api, { ...game, ...cleared, turn }),
    isUnderWay && covered.length === 0 && "The rules have changed, and the shut tiles stay shut.",
    covered.length > 0 && `Open again, behind an open tile: ${tilesName(covered)}.`,
    isDropped && `The move of ${tilesName(old.selected)} no longer fits, and was not played.`,
    isUnderWay && turn.steps.length > 0 && "The moves so far are judged by the new rules.",
    old.steps.length > moved.steps.length && "The review starts again from these tiles.",
    ...notes,
  );
}

const withoutQuiz = ({ page }) => ({ ...page, quiz: undefined, picks: undefined });

export const editAim = (field, value) => async (game, api) => {
  if (typedAim(game)[field] === value.trim()) return game;
  const next = await mendAim(api, game, { [field]: value.trim() });
  const isJudged = game.turn.steps.length > 0 && !next.aimFault;
  const note = `The moves so far are now judged by the new aim: ${goalOf(next.aim).name}.`;
  return noting({ ...next, page: withoutQuiz(game) }, isJudged && note);
};
