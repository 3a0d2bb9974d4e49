// The playing view: what to ask the API for a state, and what the controls do to the state.

import { readAddress, readStep, stepTexts, writeStep, writeTiles } from "./address.js";
import { showDice, showTiles } from "./box.js";
import { distributionCard } from "./chart.js";
import { $, fillSelect } from "./dom.js";
import { diceName, thrown } from "./format.js";
import { diceCard, headline, movesCard, reviewCard, rollsCard } from "./panels.js";

const FACES = [1, 2, 3, 4, 5, 6];
const NO_THROW = { dice: undefined, roll: undefined, selected: undefined };
const NEW_TURN = { ...NO_THROW, steps: undefined, open: "all" };

const throwOf = ({ dice, roll }) => (dice || roll ? { dice, roll } : undefined);

export function setUp(choices, shutBoxRules, go) {
  const [rules, aim, dice] = [$("#rules"), $("#aim"), $("#set-dice")];
  for (const name in choices) fillSelect(rules.elements[name], choices[name]);
  fillSelect(aim.elements.shut_box, shutBoxRules);
  fillSelect(dice.elements.first, FACES);
  fillSelect(dice.elements.second, FACES, "none");
  dice.elements.second.value = 1;

  rules.onchange = ({ target }) => {
    // The moves played may be illegal under the new rules, and the tiles may be off the board.
    const open = target.name === "board" ? "all" : readAddress().open;
    go({ ...NEW_TURN, open, variant: [...new FormData(rules).values()].join("-") });
  };
  aim.onchange = aim.onsubmit = (event) => {
    event.preventDefault();
    const { objective, target, players, scores, shut_box } = Object.fromEntries(new FormData(aim));
    const cleared = { target: "", players: "", scores: "", shut_box: "" };
    const extras = { target: { target }, round: { players, scores, shut_box } }[objective];
    go({ objective, ...cleared, ...extras });
  };
  dice.onsubmit = (event) => {
    event.preventDefault();
    go({ ...NO_THROW, dice: [...new FormData(dice).values()].filter(Boolean).join() });
  };
  for (const count of [1, 2]) {
    const face = () => FACES[Math.floor(Math.random() * FACES.length)];
    $(`#throw-${count}`).onclick = () =>
      go({ ...NO_THROW, dice: Array.from({ length: count }, face).join() });
  }
  $("#undo").onclick = () => go(undone(readAddress()));
  $("#restart").onclick = () => go(NEW_TURN);
}

function undone(state) {
  if (state.selected) return { selected: undefined };
  if (throwOf(state)) return NO_THROW;
  const steps = stepTexts(state);
  const { dice, roll } = readStep(steps.pop() ?? "");
  return { steps: steps.join("/"), dice: dice?.join(), roll };
}

export async function load(state, api) {
  const { variant, objective, target, players, scores, shut_box, selected } = state;
  const isRound = objective === "round";
  const aim = isRound ? { objective: "score" } : { objective, target };
  const review = (steps) =>
    api.post("review", { variant, ...aim, open: state.open, steps: steps.map(readStep) });

  const steps = stepTexts(state);
  const played = steps.length > 0 ? await review(steps) : undefined;
  const position = { variant, open: played ? writeTiles(played.leaves) : state.open };
  const rolled = throwOf(state);
  const [hint, round, odds, legal, rules] = await Promise.all([
    rolled && !isRound && api.get("best-move", { ...position, ...rolled, ...aim }),
    isRound && api.get("contests/round", { ...position, ...rolled, players, scores, shut_box }),
    api.get("odds", { ...position, ...aim }),
    rolled && api.get("legal-moves", { ...position, ...rolled, selected }),
    api.get(`variants/${encodeURIComponent(variant)}`),
  ]);

  const advice = round || hint || odds;
  const isShut = odds.open.length === 0;
  const isOver = isShut || Boolean(advice.turn_over);
  const answers = { rules, odds, legal, advice, isOver, review: played };
  if (!isOver) {
    const open = advice.best ? writeTiles(advice.best.leaves) : position.open;
    answers.distribution = await api.get("score-distribution", { variant, open, ...aim });
  } else if (!isShut) {
    answers.review = await review([...steps, writeStep(rolled, [])]);
  }
  return answers;
}

export function show(state, answers, go) {
  showSettings(state, answers?.rules);
  showButtons(state, answers);
  showDice(answers?.legal);
  if (!answers) {
    for (const tile of $("#tiles").children) tile.onclick = null;
    $("#analysis").replaceChildren();
    $("#status").textContent = "The API has no answer for this.";
    return;
  }
  const { rules, odds, legal, advice, isOver, distribution, review } = answers;
  if (legal?.dice) {
    const { first, second } = $("#set-dice").elements;
    [first.value, second.value] = [legal.dice[0], legal.dice[1] ?? ""];
  }
  const selected = state.selected?.split(",").map(Number) ?? [];
  const playMove = (tiles) =>
    go({ ...NO_THROW, steps: [...stepTexts(state), writeStep(throwOf(state), tiles)].join("/") });

  function tap(tile) {
    if (!legal || isOver) return go({ ...NEW_TURN, open: writeTiles(toggled(odds.open, tile)) });
    const wanted = toggled(selected, tile).join();
    const move = advice.moves.find(({ tiles }) => tiles.join() === wanted);
    return move ? playMove(move.tiles) : go({ selected: wanted });
  }

  showTiles(rules.board, odds.open, selected, isOver ? undefined : legal?.playable_tiles, tap);
  $("#status").textContent = status(answers);
  const isRound = state.objective === "round";
  const cards = [
    headline(answers),
    legal && !isOver && movesCard(advice, playMove),
    !legal && !isOver && diceCard(advice, odds),
    distribution && distributionCard(distribution, Boolean(legal), isRound),
    !legal && !isOver && !isRound && rollsCard(odds, (rolled) => go({ ...NO_THROW, ...rolled })),
    review && reviewCard(review, isRound),
  ];
  $("#analysis").replaceChildren(...cards.filter(Boolean));
}

const toggled = (tiles, tile) =>
  tiles.includes(tile) ? tiles.filter((t) => t !== tile) : [...tiles, tile].sort((a, b) => a - b);

function status({ odds, legal, advice, isOver }) {
  if (odds.open.length === 0) return "The box is shut!";
  if (isOver) return `No move for ${thrown(legal)}. The turn ends on ${odds.score}.`;
  if (legal) return `You threw ${legal.roll}. Tap the tiles to shut, or pick a move.`;
  return `Throw ${diceName(advice.best_dice_count)}, or tap tiles to set up a position.`;
}

function showButtons(state, answers) {
  const allowed = answers?.odds.throws.map((option) => option.dice_count) ?? [];
  const mayThrow = Boolean(answers) && !answers.legal && !answers.isOver;
  for (const count of [1, 2]) {
    const button = $(`#throw-${count}`);
    button.hidden = allowed.length > 0 ? !allowed.includes(count) : count === 1;
    button.disabled = !mayThrow;
    button.classList.toggle("primary", mayThrow && count === answers.advice.best_dice_count);
  }
  $("#restart").classList.toggle("primary", Boolean(answers?.isOver));
  $("#undo").disabled = !state.steps && !throwOf(state);
}

function showSettings(state, rules) {
  if (rules) {
    for (const select of $("#rules").elements) select.value = rules[select.name];
    $("#in-words").textContent = Object.values(rules.rules).join(" ");
  }
  const values = { target: "10", players: "2", scores: "", shut_box: "wins", ...state };
  for (const field of $("#aim").elements) {
    const isTyping = field === document.activeElement && field.tagName === "INPUT";
    if (!isTyping) field.value = values[field.name];
  }
  for (const label of $("#aim").querySelectorAll("[data-aim]")) {
    label.hidden = label.dataset.aim !== state.objective;
  }
}
