// The rules and the aim.

import { chooseNamedGame, editAim, editRule } from "./actions.js";
import { AIMS, fieldsOf, goalOf, typedAim } from "./aims.js";
import { Api } from "./api.js";
import { askLargeGames, choicesIn } from "./checks.js";
import { CONTESTS, OPTIONS } from "./contests.js";
import { $, el, fill, pairs } from "./dom.js";
import { bringOut, field, setChoices, showFields } from "./fields.js";
import { MOST_POWER_UPS, POWER_UPS } from "./powerups.js";
import { prizeRows } from "./prizerows.js";
import { dispatch } from "./store.js";
import { range } from "./tiles.js";
import { isCustom } from "./turn.js";
import {
  capital,
  choicesOf,
  FIXED_RULES,
  GAME_NAMES,
  gameName,
  namedGame,
  ownRules,
  ruleName,
  RULES,
  rulesInWords,
  SHUT_BOX,
  titleOf,
} from "./words.js";

const AIM_FIELDS = {
  objective: { label: "Play for", choices: choicesOf(Object.keys(AIMS), (aim) => AIMS[aim].label) },
  target: { label: "Target: this score or less", inputmode: "numeric" },
  payouts: { label: "Prizes (a shut box scores 0)", build: prizeRows },
  players: { label: "Players", inputmode: "numeric" },
  scores: { label: "Scores so far, such as 12, 7" },
  shut_box: { label: "A shut box", choices: SHUT_BOX },
};

let largeGames = [];
let showAgain; // the settings, as they were last shown

export function setUp() {
  const choose = (_, name) => dispatch(chooseNamedGame(name));
  fill($("#game"), field("game", "name", { label: "Game", choices: new Map() }, choose));
  askLargeGames(new Api()).then((large) => {
    largeGames = large;
    if (large.length > 0) showAgain?.();
  });
  $("#fixed-rules").textContent = FIXED_RULES;

  const setRule = (...change) => dispatch(editRule(...change));
  for (const [name, { label, choices, isHouseRule }] of Object.entries(RULES)) {
    $(isHouseRule ? "#house-rules .fields" : "#rules > .fields").append(
      field("rules", name, { label, choices }, setRule),
    );
  }
  const counts = choicesOf(range(0, MOST_POWER_UPS));
  fill(
    $("#power-ups .fields"),
    Object.entries(POWER_UPS).map(([kind, { plural }]) =>
      field("rules", kind, { label: capital(plural), choices: counts }, setRule),
    ),
  );
  $("#rules").append(glossary(Object.keys(RULES)));

  const edit = (...change) => dispatch(editAim(...change));
  fill(
    $("#aim"),
    Object.entries(AIM_FIELDS).map(([name, kind]) => field("aim", name, kind, edit)),
  );
  $("#mend-aim").onclick = () => {
    const holder = $("#aim .field:has([aria-invalid])");
    bringOut(holder);
    holder.querySelector("input, select, button").focus();
  };
}

function showGames(rules, games) {
  const names = games.length > 0 ? games.map(({ name }) => name) : Object.keys(GAME_NAMES);
  const choices = choicesOf(names, titleOf);
  for (const game of games.length > 0 ? largeGames : [])
    choices.set(game.id, [fullName(game, games)]);
  setChoices($("#game-name"), choices.set("", ["Your own rules"]));
  $("#game option[value='']").disabled = true;
  const name = namedGame(rules, games)?.name ?? rules.id;
  showFields($("#game"), { name: choices.has(name) ? name : "" });
}

export function glossary(names) {
  const entries = names.map((name) => {
    const { label, meaning, choices } = RULES[name];
    const explained = [...choices.values()].filter((choice) => choice[1]);
    if (meaning) return [el("h2", {}, label), el("p", {}, meaning)];
    return explained.length > 0 && [el("h2", {}, label), pairs("key", ...explained)];
  });
  return el("details", { class: "glossary" }, el("summary", {}, "What each rule means"), entries);
}

// `games` is empty until the API has listed them.
export function showSettings(game, games) {
  showAgain = () => showSettings(game, games);
  const { view, turn, aim, aimFault, rulesFault, keeper } = game;
  const { rules } = turn;
  if (keeper.turn) showRulesInPlay(keeper, games);
  const goal = aimFault ? "refused" : goalOf(aim).name;
  const title = [games.length > 0 && fullName(rules, games), view !== "keeper" && `aim: ${goal}`];
  $("#settings-title").textContent = title.filter(Boolean).join("; ");
  $("#settings .own-rules").textContent = ownRules(rules, games);
  const { power_ups, ...others } = rules.rules;
  $("#in-words").textContent = rulesInWords({ rules: others });
  $("#power-ups-words").textContent = power_ups ?? "Choose some to read what they do.";
  // The fields could only show a custom game's base, which is another game.
  $("#rules").hidden = isCustom(rules);
  $("#fixed-rules").hidden = !isCustom(rules);
  showGames(rules, games);
  for (const form of ["#rules", "#power-ups"])
    showFields($(form), choicesIn(rules), rulesFault, "Until then the last rules hold.");
  showAim(typedAim(game), aimFault);
}

// The style sheet hides every figure while the card that tells of a refused aim is there.
function showAim(aim, fault) {
  showFields($("#aim"), { objective: aim.objective, ...fieldsOf(aim) }, fault);
  $("#refused-aim").hidden = !fault || $("#aim").hidden;
  $("#refused-aim .cost").textContent = fault?.message ?? "";
}

// The score-keeper's game keeps the rules that it began with, whatever the form has by now.
function showRulesInPlay({ contest, turn: { rules }, ...chosen }, games) {
  const { meaning, options } = CONTESTS[contest];
  const terms = options.map((name) => {
    const [choice] = OPTIONS[name].choices.get(chosen[name]);
    return `${OPTIONS[name].label}: ${choice}.`;
  });
  const title = [games.length > 0 && fullName(rules, games), `a ${contest}`];
  $("#in-play-title").textContent = title.filter(Boolean).join("; ");
  $("#in-play .own-rules").textContent = ownRules(rules, games);
  $("#in-play-contest").textContent = [meaning, ...terms].join(" ");
  const { turn, ...apartFromTheTurn } = rules.rules; // in a race, a turn is one throw
  $("#in-play-words").textContent = rulesInWords(
    contest === "race" ? { rules: apartFromTheTurn } : rules,
  );
}

// Rules that have no name go by how they differ from the classic ones.
function fullName(rules, games) {
  if (namedGame(rules, games)) return gameName(rules, games);
  const [own, classic] = [rules, games.find(({ name }) => name === "classic")].map(choicesIn);
  const differences = Object.keys(RULES)
    .filter((name) => name !== "board" && own[name] !== classic[name])
    .map((name) => `${RULES[name].label}: ${ruleName(name, own[name])}`);
  const isLarge = largeGames.some(({ id }) => id === rules.id);
  return [gameName(rules, games, isLarge ? "Large game" : undefined), ...differences].join("; ");
}
