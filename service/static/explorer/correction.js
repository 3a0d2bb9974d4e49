// The turn that is being corrected (correcting.js), with its old throws on offer.

import { playMove, setThrow } from "./actions.js";
import { actAtTheBox } from "./controls.js";
import { askMisfit, cancelCorrection, formerSteps, stepName, turnName } from "./correcting.js";
import { button, card, el, note } from "./dom.js";
import { moveDone, throwName } from "./format.js";
import { dispatch } from "./store.js";
import { isSameStep, throwOf } from "./turn.js";

// Which old steps are `kept`, and which is `due`. That follows the last that was kept, and any
// other step replaces one.
function progress(steps, former) {
  const kept = new Set();
  let due = 0;
  for (const step of steps) {
    const isKept = (old) => isSameStep(old, step);
    const index = former.slice(due, due + 1).some(isKept) ? due : former.findIndex(isKept);
    kept.add(former[index]);
    due = (index < 0 ? due : index) + 1;
  }
  return { kept, due: former[due] };
}

export async function askCorrection(api, keeper) {
  const former = formerSteps(keeper) ?? [];
  const { kept, due } = progress(keeper.turn.steps, former);
  return { former, kept, due, misfit: due && (await askMisfit(api, keeper.turn, due)) };
}

// The throw, and its move too if that still fits.
const keep = (step) => async (game, api) => {
  const thrown = throwOf(step);
  const next = await setThrow(thrown)(game, api);
  return next.keeper.turn.thrown === thrown ? playMove(step.tiles)(next, api) : next;
};

// What the main button offers in place of a throw.
export function offerOf({ due, misfit }) {
  if (!due || misfit?.isOfThrow) return undefined;
  const move = due.tiles.length > 0 ? moveDone(due.tiles) : "no move";
  return {
    label: `Keep ${throwName(due)}${misfit ? "" : `, ${move}`}`,
    action: keep(due),
    dice: due.dice,
    status: `The sheet had ${throwName(due)}. Keep it, or set the right dice.`,
  };
}

export function correctionCard(keeper, { former, kept, due, misfit }) {
  const cancel = () => dispatch(cancelCorrection);
  const isPassed = (index) => !due || index < former.indexOf(due);
  const item = (step, index) =>
    el(
      "li",
      {},
      button(
        { id: `keep-${index + 1}`, "aria-current": step === due ? "step" : undefined },
        () => actAtTheBox(keep(step)),
        stepName(step),
      ),
      (kept.has(step) || isPassed(index)) && el("small", {}, kept.has(step) ? " kept" : " not kept"),
    );
  return card(
    "correction",
    `Correcting ${turnName(keeper)}`,
    undefined,
    former.length > 0
      ? [
          el("p", {}, "The sheet had this.", !misfit && " Tap the right throws to keep them."),
          el("ol", {}, former.map(item)),
        ]
      : el("p", {}, "The correction gives this player a turn that the sheet did not have."),
    misfit && el("p", { class: "cost" }, misfit.why),
    note("The later turns come back when this one is over."),
    el("p", {}, button({ id: "cancel-correction" }, cancel, "Cancel the correction")),
  );
}
