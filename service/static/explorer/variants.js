// The view that compares variants, and offers their tables.

import { chooseGame, setPage, showView } from "./actions.js";
import { unlessTooLarge } from "./api.js";
import { askGames } from "./checks.js";
import { $, button, el, fill, meter, row, table } from "./dom.js";
import { keyToDownloads } from "./downloads.js";
import { field, showFields } from "./fields.js";
import { number, percent } from "./format.js";
import { glossary } from "./settings.js";
import { dispatch } from "./store.js";
import { range, startingTiles } from "./tiles.js";
import { newTurn, positionOf } from "./turn.js";
import { gameName, namedGame, ownRules, ruleName, RULES } from "./words.js";

const EVERY = "all"; // "any" is a move rule

// What /variants lists: the house rules are not among them.
const LISTED = {
  board: range(1, 12).map(String),
  one_die: [...RULES.one_die.choices.keys()],
  moves: ["any", "max_two", "match_dice", "thai"],
  scoring: ["sum", "digital", "count"],
};
const ORDERS = {
  shut: (a, b) => b.best_shut_probability - a.best_shut_probability,
  score: (a, b) => a.lowest_expected_score - b.lowest_expected_score,
  tiles: (a, b) => a.board - b.board,
};

// Sorted by tiles alone, two sizes of the same game could be hundreds of rows apart.
const familyOf = ({ one_die, moves, scoring }) => [one_die, moves, scoring].join();
const inFamilies = (variants) => [...Map.groupBy(variants, familyOf).values()].flat();

// Until a filter is chosen, the list has the neighbours of the game being played.
function filtersOf({ turn: { rules }, page }) {
  const presets = { board: [String(rules.board), "9"], scoring: [rules.scoring, "sum"] };
  return Object.entries(LISTED).map(([name, values]) => {
    const wishes = [page[`only_${name}`], ...(presets[name] ?? [EVERY])];
    return [name, wishes.find((wish) => wish === EVERY || values.includes(wish))];
  });
}

const aimOf = ({ page }) => (page.tables === "score" ? "score" : "shut");
const orderOf = ({ page: { sort } }) => (Object.hasOwn(ORDERS, sort) ? sort : "shut");

export const parts = () => ["variants"];

export function setUp() {
  const filters = Object.entries(LISTED).map(([name, values]) => {
    const choices = new Map([
      [EVERY, ["All"]],
      ...values.map((value) => [value, [ruleName(name, value)]]),
    ]);
    const edit = (_, value) => dispatch(setPage({ [`only_${name}`]: value }));
    return field("filters", name, { label: RULES[name].label, choices }, edit);
  });
  const choices = new Map([
    ["shut", ["Shutting the box"]],
    ["score", ["The lowest score"]],
  ]);
  const edit = (_, tables) => dispatch(setPage({ tables }));
  fill($("#filters"), filters);
  fill($("#downloads"), field("downloads", "aim", { label: "Downloads play for", choices }, edit));
  $("#key").replaceWith(...keyToDownloads());
  $("#filters").after(glossary(Object.keys(LISTED)));
}

export function sketch(game) {
  $("#no-power-ups").hidden = !game.turn.rules.power_ups;
  showFields($("#filters"), Object.fromEntries(filtersOf(game)));
  showFields($("#downloads"), { aim: aimOf(game) });
}

export async function load(game, api) {
  const chosen = filtersOf(game).filter(([, value]) => value !== EVERY);
  const [{ variants }, games] = await Promise.all([api.get("variants", chosen), askGames(api)]);
  const { rules } = game.turn;
  const named = games.some(({ id }) => id === rules.id)
    ? games
    : [{ ...rules, isLarge: await askIsLarge(api, rules) }, ...games];
  return { variants, games, named };
}

// A game has no download if it is too large for a bot, which is far less to ask for.
async function askIsLarge(api, rules) {
  const question = { ...positionOf(rules, startingTiles(rules)), skill: 100 };
  return !(await unlessTooLarge(api.get("bot", question)));
}

export function show(game, { variants, games, named }) {
  const varying = filtersOf(game).filter(([, value]) => value === EVERY);
  const nameOf = (entry) => gameName(entry, games);
  const inWords = (entry) => [
    namedGame(entry, games) && el("div", { class: "game-name" }, nameOf(entry)),
    (varying.length > 0 ? varying : filtersOf(game)).map(([name]) =>
      el("div", {}, el("small", {}, `${RULES[name].label}: `), ruleName(name, entry[name])),
    ),
  ];
  const withRules = (entry) => [
    nameOf(entry),
    el("small", { class: "own-rules" }, ownRules(entry, games)),
  ];
  const order = orderOf(game);
  const sorted = (entries) => entries.toSorted(ORDERS[order]);
  const listed = order === "tiles" ? inFamilies(sorted(variants)) : sorted(variants);
  fill($("#comparison"), comparison(game, "variants", listed, inWords, inFull));
  fill($("#named"), comparison(game, "named", sorted(named), withRules, nameOf));
}

const inFull = (variant) =>
  Object.keys(LISTED)
    .map((name) => `${RULES[name].label}: ${ruleName(name, variant[name])}`)
    .join(". ");

// `describe` tells a row from its neighbours, and `announce` names it once they are out of sight.
function comparison(game, id, entries, describe, announce) {
  const sorter = (sort, label) =>
    button(
      { id: `${id}-by-${sort}`, "aria-pressed": sort === orderOf(game) },
      // A list of one size has nothing to sort by tiles.
      () => dispatch(setPage({ sort, ...(sort === "tiles" && { only_board: EVERY }) })),
      label,
    );
  const easiest = Math.max(...entries.map((entry) => entry.best_shut_probability)) || 1;
  const query = aimOf(game) === "score" ? "?objective=score" : "";

  const rows = entries.map((entry, index) => {
    const isPlayed = entry.id === game.turn.rules.id;
    const name = `${id}-${index}`;
    const link = (kind) =>
      el(
        "a",
        {
          href: `variants/${entry.id}/table.${kind}${query}`,
          download: "", // the server names the file
          "aria-describedby": name,
        },
        kind,
      );
    return row(
      [
        el("div", { id: name }, describe(entry), isPlayed && el("b", {}, "Your game")),
        [percent(entry.best_shut_probability), meter(entry.best_shut_probability / easiest)],
        number(entry.lowest_expected_score),
        el(
          "div",
          { class: "offers" },
          button({ "aria-describedby": name }, () => play(entry.id, announce(entry)), "Play"),
          entry.isLarge
            ? el("small", {}, "Too large to download")
            : ["json", "csv", "npz"].map(link),
        ),
      ],
      { class: isPlayed ? "best" : undefined },
    );
  });
  const sorters = [
    sorter("tiles", "Rules, by number of tiles"),
    sorter("shut", "Best chance to shut the box"),
    sorter("score", "Lowest expected score"),
  ];
  return table([...sorters, "Play, or download"], rows);
}

// A row's figures are from a full board, so its turn starts there.
function play(id, name) {
  dispatch(async (game, api) => {
    const chosen = await chooseGame(id)({ ...game, turn: newTurn(game.turn.rules) }, api);
    return { ...showView("play")(chosen), notice: `A new turn. ${name}.` };
  });
  scrollTo(0, 0);
}
