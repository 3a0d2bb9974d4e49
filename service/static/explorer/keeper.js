// The score-keeper: a contest between people and bots, with everyone's chance as it goes.

import { playMove } from "./actions.js";
import { askAdvice } from "./aims.js";
import { playBot } from "./bots.js";
import { showBox } from "./box.js";
import { copyButton } from "./clipboard.js";
import { nameOf, racesToFinish } from "./contests.js";
import { showControls, statusOf } from "./controls.js";
import { askCorrection, correctionCard, offerOf } from "./correction.js";
import { $, button, card, el, fill, note } from "./dom.js";
import { SAME, seatsLabel, throwName } from "./format.js";
import { canTakeBack, editKeeper, leaveContest } from "./keeping.js";
import { basisNote, diceCard, headline, movesCard } from "./panels.js";
import { lastTurn, scoreboard, sheetCard } from "./scores.js";
import { enterScene, followTurn } from "./scrolling.js";
import { showSeating } from "./seating.js";
import { askRounds, askStanding } from "./standing.js";
import { dispatch, undo } from "./store.js";
import { askAccounts, verdictCard } from "./verdict.js";
import { listOf } from "./words.js";

export { setUp } from "./seating.js";

const BOT_PAUSE_MS = 900; // long enough to follow its play

// For copying by hand. It holds still while bots play, as it would play on to the same game.
const link = el("code", { id: "link", class: "card", hidden: "" });

export const parts = ({ keeper }) =>
  keeper.turn ? ["in-play", "table", "hints", "analysis"] : ["settings", "seating"];

export function sketch(game) {
  const { turn, hints } = game.keeper;
  if (!game.wasBots) link.hidden = true;
  if (!turn) return showSeating(game);
  showBox(turn);
  $("#hints").ariaPressed = Boolean(hints);
  $("#hints").onclick = () =>
    dispatch(
      editKeeper(({ hints }) => ({ hints: hints ? "" : "true" })),
      { isUndoable: false },
    );
}

export async function load({ keeper }, api) {
  if (!keeper.turn) return undefined;
  const standing = await askStanding(api, keeper);
  const { shares, goal, review } = standing;
  const [rounds, advice, accounts, correction] = await Promise.all([
    askRounds(api, keeper, standing),
    !shares && askAdvice(api, goal, keeper.turn),
    shares && review && askAccounts(api, keeper.turn.rules, review),
    keeper.original && askCorrection(api, keeper),
  ]);
  return { standing, rounds, advice, accounts, correction };
}

export function show(game, answers) {
  if (!answers) return;
  if (answers.advice) showTurn(game, answers);
  else showResult(game, answers);
}

function showTurn(game, { standing, rounds, advice, correction }) {
  const { keeper } = game;
  const { turn, turns, seats } = keeper;
  const { skill } = seats[standing.mover];
  const hints = Boolean(keeper.hints) && !skill;
  const stuck = { label: "Pass the dice", action: playMove([]) };
  const offer = correction && !skill && !turn.thrown ? offerOf(correction) : undefined;
  showControls(game, advice, { hints, stuck, offer, watching: Boolean(skill) });
  const isMiss = advice.isStuck && racesToFinish(keeper);
  const doing = skill && !advice.isStuck ? "Playing…" : statusOf(turn, advice, hints);
  const status = isMiss ? `No move for ${throwName(turn.thrown)}.` : (offer?.status ?? doing);
  fill($("#status"), el("bdi", { class: "mover" }, nameOf(keeper, standing.mover)), " ", status);

  const { win_probabilities } = advice.hint ?? advice.odds;
  const chances = seats.map((_, seat) => win_probabilities[standing.order.indexOf(seat)]);
  fill(
    $("#analysis"),
    correction && correctionCard(keeper, correction),
    hints && !advice.isStuck && headline(advice),
    card(
      "scores",
      stageName(keeper, rounds.length),
      undefined,
      scoreboard(keeper, standing, chances, seatsLabel(advice.goal, "Chance to win")),
      lastTurn(keeper, standing),
      seats.some((seat) => seat.skill) ? botsNote(keeper) : basisNote(advice.goal),
      gameButtons(),
    ),
    link,
    hints && (turn.thrown ? advice.hint.best && movesCard(advice, true) : diceCard(advice)),
    sheetCard(keeper, standing, rounds),
  );
  enterScene("playing");
  // Someone who reads the sheet while a bot plays is left to read it.
  if (!skill) followTurn(turn, turns.length);
  if (skill) setTimeout(() => dispatch(playBot(turn, skill), { isUndoable: false }), BOT_PAUSE_MS);
}

function botsNote(keeper) {
  const aim = racesToFinish(keeper) ? "to shut their row soon" : "for the lowest score";
  return note(
    "These chances suppose that each bot plays at its level",
    keeper.seats.some(({ skill }) => !skill) &&
      `, and that people play ${aim}, with no mistakes and whatever the standings`,
    ".",
  );
}

const stageName = ({ contest, rounds, limit, wins_needed }, round) =>
  ({
    round: "The round",
    match: `Round ${round} of ${rounds}`,
    knockout: `Round ${round}: out at ${limit}`,
    series: `Round ${round}: first to ${wins_needed}`,
    race: "The race",
  })[contest];

function gameButtons(...others) {
  const buttons = [
    button({ id: "new-game" }, () => dispatch(leaveContest), "New game"),
    copyButton("Copy link", link, { id: "copy-link" }, location.href),
  ];
  return el("p", { class: "actions" }, buttons, others);
}

function showResult({ keeper }, { standing, rounds, accounts }) {
  const { shares, isDeadlocked, areAllOut, goal } = standing;
  const winners = [...shares.keys()].filter((seat) => shares[seat] > SAME);
  const names = listOf(winners.map((seat) => nameOf(keeper, seat)));
  $("#table").hidden = true;
  fill(
    $("#analysis"),
    card(
      "scores",
      winners.length > 1 ? `${names} share the win` : `${names} wins`,
      undefined,
      isDeadlocked && note("No row can be shut from here, so the race is a tie."),
      areAllOut && note("Everyone is out, so the lowest score wins."),
      scoreboard(keeper, standing, shares, "Share of the win"),
      lastTurn(keeper, standing),
      gameButtons(canTakeBack(keeper) && button({}, undo, "Undo")),
    ),
    link,
    sheetCard(keeper, standing, rounds),
    accounts && verdictCard(keeper, accounts, goal),
  );
  $("#scores h2").tabIndex = -1; // it takes the focus from the box
  enterScene("result");
}
