// Form fields, each with a place for its error. They are built once, so typing outlasts a redraw.

import { el, fill, withCommand } from "./dom.js";
import { reveal } from "./scrolling.js";

let typingIn; // the field whose text has not been sent yet

// For each control, its `value` in the model and the number of its edits that are `waiting`.
const states = new WeakMap();

// The model is behind the player until their last edit is in it, and must not set them back.
function showValue(control) {
  const { value, waiting } = states.get(control);
  if (control !== typingIn && waiting === 0) control.value = value ?? "";
}

export function forgetTyping() {
  typingIn = undefined;
}

// `choices` maps each value to its name, and to its meaning if that needs saying.
export function setChoices(select, choices) {
  const offered = [...select.options].map((option) => option.value);
  if (String(offered) === String([...choices.keys()])) return;
  const chosen = select.value;
  select.replaceChildren(...[...choices].map(([value, [name]]) => new Option(name, value)));
  if (choices.has(chosen)) select.value = chosen;
}

// A select if it has `choices`, and otherwise a line of text, unless it can `build` a control of
// its own. `onedit` resolves when it is done.
export function field(form, name, { label, choices, build, ...attributes }, onedit) {
  const id = `${form}-${name}`;
  const state = { value: undefined, waiting: 0 };
  build ??= (properties) => el(choices ? "select" : "input", properties);
  const control = build({
    id,
    name,
    "aria-labelledby": `${id}-label`,
    "aria-describedby": `${id}-error`,
    ...attributes,
    oninput: () => (typingIn = control),
    async onchange() {
      forgetTyping();
      state.waiting++;
      await onedit(name, control.value);
      state.waiting--;
      showValue(control);
    },
  });
  states.set(control, state);
  if (choices) setChoices(control, choices);
  const error = el("p", { id: `${id}-error`, class: "error", "aria-live": "polite" });
  const caption = el("label", { id: `${id}-label`, for: id }, label);
  return el("div", { class: "field" }, caption, control, error);
}

const announced = new WeakSet(); // the faults that have been brought into view

// Fields without a value are hidden. `afterword` follows the fault's message.
export function showFields(form, values, fault, afterword) {
  for (const holder of form.querySelectorAll(".field")) {
    const [, control, error] = holder.children;
    const name = control.getAttribute("name");
    const isAtFault = fault?.field === name;
    const message = isAtFault ? [fault.message, afterword].filter(Boolean).join(" ") : "";
    holder.hidden = values[name] === undefined;
    states.get(control).value = fault?.drafts?.[name] ?? values[name];
    showValue(control);
    control.ariaInvalid = isAtFault ? "true" : null;
    if (error.textContent !== message) fill(error, withCommand(message));
    if (isAtFault && !announced.has(fault)) {
      announced.add(fault);
      bringOut(holder);
    }
  }
}

export function bringOut(holder) {
  unfold(holder);
  reveal(holder);
}

function unfold(element) {
  const fold = element.parentElement.closest("details");
  if (!fold) return;
  fold.open = true;
  unfold(fold);
}
