// Draws the page whenever the model (store.js) changes. A view names the `parts` of the page that it
// uses, draws what the model alone can tell in `sketch`, asks the API in `load`, and `show`s that.

import { showView } from "./actions.js";
import { addressOf } from "./address.js";
import { Api, network } from "./api.js";
import { askGames } from "./checks.js";
import * as controls from "./controls.js";
import { $, fill, withCommand } from "./dom.js";
import { forgetTyping } from "./fields.js";
import * as keeper from "./keeper.js";
import * as learn from "./learn.js";
import * as play from "./play.js";
import * as pointer from "./pointer.js";
import { showRequests } from "./requests.js";
import { enterView } from "./scrolling.js";
import * as settings from "./settings.js";
import { arrive, canUndo, dispatch, forgetNotice, store, undo } from "./store.js";
import * as variants from "./variants.js";

const VIEWS = { play, keeper, learn, variants };

let games = [];
let latest; // the Api of the newest drawing; answers to older ones are dropped

const busy = { acting: false, drawing: false };

function setBusy(change) {
  Object.assign(busy, change);
  $("main").ariaBusy = busy.acting || busy.drawing;
}

async function draw(game) {
  const api = (latest = new Api());
  const view = VIEWS[game.view];
  const focused = document.activeElement;
  setBusy({ drawing: true });
  showFrame(game, view.parts(game));
  enterView(game.view);
  settings.showSettings(game, games);
  view.sketch(game);

  // The names of the games may take a new server a while, and only the settings wait for them.
  const naming = askGames(new Api());
  try {
    const answers = await view.load(game, api);
    await pointer.whenReleased();
    if (api !== latest) return;
    const current = document.activeElement === document.body ? focused : document.activeElement;
    view.show(game, answers);
    $("main").classList.remove("stale");
    showRequests(api.requests);
    keepFocus(current);
    games = await naming;
    await pointer.whenReleased();
    if (api === latest) settings.showSettings(game, games);
  } catch (error) {
    if (api === latest) showFailure(error);
  }
  if (api === latest) setBusy({ drawing: false });
}

function showFrame(game, parts) {
  $("main").classList.add("stale");
  $("main").classList.remove("failed");
  for (const part of document.querySelectorAll("[data-part]"))
    part.hidden = !parts.includes(part.id);
  for (const name in VIEWS) {
    $(`#to-${name}`).ariaCurrent = name === game.view ? "page" : null;
    $(`#to-${name}`).href = addressOf({ ...game, view: name });
  }
  for (const button of document.querySelectorAll(".undo")) button.ariaDisabled = !canUndo(game);
  // Once a sheet is back as it was, Undo would take back a move that the notice is not about.
  $("#notice .undo").hidden = !game.wasChanged || (game.isLasting && !game.onUndo);
  showNotice(game.notice);
}

function showNotice(text = "") {
  fill($("#notice p"), withCommand(text));
  $("#notice").hidden = !text;
}

function showFailure(error) {
  $("main").classList.add("failed");
  showNotice(`There is no answer for this. ${error.message}`);
  reportError(error);
}

// Redrawing must not send a keyboard user back to the top of the page.
function keepFocus(focused) {
  const isUsable = (element) => element?.checkVisibility();
  if (focused === document.body || isUsable(focused)) return;
  const fallbacks = ["#next", "#quiz-on", ".choice", "#scores h2", "#seating h2"].map($);
  [document.getElementById(focused.id), ...fallbacks].find(isUsable)?.focus();
}

function setUpFrame() {
  for (const name in VIEWS) {
    $(`#to-${name}`).onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      dispatch(showView(name), { isUndoable: false });
    };
  }
  for (const button of document.querySelectorAll(".undo")) button.onclick = undo;
  $("#dismiss").onclick = () => {
    forgetNotice();
    showNotice();
  };
  $("#retry").onclick = network.retry;
  addEventListener("online", network.retry);
  addEventListener("popstate", () => {
    forgetTyping();
    arrive();
  });
  // For the API reference's way back.
  addEventListener("pagehide", () =>
    sessionStorage.setItem("explorer", location.search + location.hash),
  );
}

network.ontrouble = (message) => {
  $("#trouble p").textContent = message ?? "";
  $("#trouble").hidden = !message;
};
store.onchange = draw;
store.onbusy = (acting) => setBusy({ acting });
store.onfailure = showFailure;

for (const part of [pointer, settings, controls, play, keeper, variants]) part.setUp();
setUpFrame();
arrive();
