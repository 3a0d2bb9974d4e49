// Every action changes the address, and the page is then drawn from the address and the API.

import { addressOf, readAddress, simplifyAddress } from "./address.js";
import { Api } from "./api.js";
import { $ } from "./dom.js";
import * as play from "./play.js";
import * as variants from "./variants.js";

const main = $("main");
let latest; // the Api of the newest drawing; answers to older ones are dropped
let ready;

function go(changes) {
  const address = addressOf({ ...readAddress(), ...changes });
  if (address !== location.pathname + location.search) history.pushState(null, "", address);
  draw();
}

async function setUp() {
  const { schemas } = (await new Api().get("openapi.json")).components;
  const { Board, OneDie, Moves, Scoring, RoundShutBox } = schemas;
  const choices = {
    board: Array.from({ length: Board.maximum }, (_, index) => index + 1),
    one_die: OneDie.enum,
    moves: Moves.enum,
    scoring: Scoring.enum,
  };
  play.setUp(choices, RoundShutBox.enum, go);
  variants.setUp(choices, go);
}

async function draw() {
  let state = readAddress();
  const api = (latest = new Api());
  const shown = state.view === "variants" ? "variants" : "play";
  const view = { play, variants }[shown];
  main.ariaBusy = "true";

  let answers, failure;
  try {
    await (ready ??= setUp());
    await simplifyAddress(new Api());
    state = readAddress();
    answers = await view.load(state, api);
  } catch (error) {
    failure = error.message;
  }
  if (api !== latest) return;

  const focused = document.activeElement;
  for (const name of ["play", "variants"]) {
    $(`#${name}`).hidden = name !== shown;
    $(`#to-${name}`).ariaCurrent = name === shown ? "page" : null;
    $(`#to-${name}`).href = addressOf({ ...state, view: name });
  }
  $("#error").hidden = !failure;
  $("#error span").textContent = failure ?? "";
  view.show(state, answers, go);
  api.showRequests();
  main.ariaBusy = "false";
  if (failure) $("#error").scrollIntoView({ block: "nearest" });
  keepFocus(focused);
}

// Redrawing must not send a keyboard user back to the top of the page.
function keepFocus(focused) {
  const isUsable = (element) => element?.isConnected && !element.disabled && !element.hidden;
  if (focused === document.body || isUsable(focused)) return;
  const next = [document.getElementById(focused.id), $("#moves button"), $("button.primary")];
  next.find(isUsable)?.focus({ preventScroll: true });
}

// Until the answers arrive, the buttons still belong to the previous position.
function holdWhileBusy(event) {
  if (main.ariaBusy === "true" && event.target.closest("#tiles, #analysis")) {
    event.stopPropagation();
  }
}

main.addEventListener("click", holdWhileBusy, { capture: true });
addEventListener("popstate", draw);
draw();
