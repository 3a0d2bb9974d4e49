import { el } from "./dom.js";

// A button that copies an element's text. Plain HTTP has no clipboard, so there it selects it.
export function copyButton(label, source, properties) {
  async function copy({ target }) {
    try {
      await navigator.clipboard.writeText(source.textContent);
      target.textContent = "Copied";
    } catch {
      source.hidden = false;
      getSelection().selectAllChildren(source);
      target.textContent = "Selected";
    }
  }
  return el("button", { onclick: copy, ...properties }, label);
}
