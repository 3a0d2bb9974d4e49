// The rules and the aim.

import { chooseNamedGame, editAim, editRule } from "./actions.js";
import { AIMS, fieldsOf, goalOf } from "./aims.js";
import { choicesIn } from "./checks.js";
import { CONTESTS, OPTIONS } from "./contests.js";
import { $, el, fill, pairs } from "./dom.js";
import { field, setChoices, showFields } from "./fields.js";
import { MOST_POWER_UPS, POWER_UPS } from "./powerups.js";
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
  payouts: { label: "Prizes, as score:prize (a shut box scores 0)" },
  players: { label: "Players", inputmode: "numeric" },
  scores: { label: "Scores so far, such as 12, 7" },
  shut_box: { label: "A shut box", choices: SHUT_BOX },
};

export function setUp() {
  const choose = (_, name) => dispatch(chooseNamedGame(name));
  fill($("#game"), field("game", "name", { label: "Game", choices: new Map() }, choose));
  offerGames(Object.keys(GAME_NAMES));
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
}

function offerGames(names) {
  const choices = choicesOf(names, titleOf).set("", ["Your own rules"]);
  setChoices($("#game-name"), choices);
  $("#game option[value='']").disabled = true;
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
export function showSettings({ view, turn: { rules }, aim, aimFault, rulesFault, keeper }, games) {
  if (keeper.turn) showRulesInPlay(keeper, games);
  const goal = goalOf(aim).name;
  const title = [games.length > 0 && fullName(rules, games), view !== "keeper" && `aim: ${goal}`];
  $("#settings-title").textContent = title.filter(Boolean).join("; ");
  $("#settings .own-rules").textContent = ownRules(rules, games);
  const { power_ups, ...others } = rules.rules;
  $("#in-words").textContent = rulesInWords({ rules: others });
  $("#power-ups-words").textContent = power_ups ?? "Choose some to read what they do.";
  // The fields could only show a custom game's base, which is another game.
  $("#rules").hidden = isCustom(rules);
  $("#fixed-rules").hidden = !isCustom(rules);
  if (games.length > 0) offerGames(games.map(({ name }) => name));
  showFields($("#game"), { name: namedGame(rules, games)?.name ?? "" });
  for (const form of ["#rules", "#power-ups"])
    showFields($(form), choicesIn(rules), rulesFault, "Until then the last rules hold.");
  showFields(
    $("#aim"),
    { objective: aim.objective, ...fieldsOf(aim) },
    aimFault,
    `Until then the aim is ${stillFor(aim)}.`,
  );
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
  return [gameName(rules, games), ...differences].join("; ");
}

function stillFor(aim) {
  const detail = {
    round: aim.scores ? `, against ${aim.scores}` : ", going first",
    payout: `, from ${aim.payouts}`,
  };
  return goalOf(aim).name + (detail[aim.objective] ?? "");
}
