// On a small screen, what matters next has to be brought into view.

import { $ } from "./dom.js";

const seen = { view: undefined, scene: undefined, moment: undefined };

// If they do not all fit, the last one stays.
export function reveal(...elements) {
  for (const element of elements) element?.scrollIntoView({ block: "nearest" });
}

// Another view is read from the top, and so is another scene of the same one.
export function enterView(view) {
  if (view === seen.view) return;
  if (seen.view) scrollTo(0, 0);
  Object.assign(seen, { view, scene: undefined, moment: undefined });
}

export function enterScene(scene) {
  if (scene === seen.scene) return;
  if (seen.scene) scrollTo(0, 0);
  Object.assign(seen, { scene, moment: undefined });
}

// The box and its advice, after each throw or move. Someone at the rules is left there.
export function followTurn({ steps, thrown }, turnNumber) {
  const moment = JSON.stringify([turnNumber, steps.length, thrown]);
  const isNew = seen.moment && seen.moment !== moment;
  seen.moment = moment;
  if (isNew && !document.activeElement.closest("#settings")) reveal($("#headline"), $("#table"));
}
