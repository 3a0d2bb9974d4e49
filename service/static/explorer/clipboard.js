import { el } from "./dom.js";

// A button that copies an element's text. A page on plain HTTP has no `navigator.clipboard`, so
// there the text is selected and copied the old way. If that fails too, the reader can copy it.
export function copyButton(label, source, properties, text = source.textContent) {
  async function copy({ target }) {
    source.textContent = text;
    try {
      await navigator.clipboard.writeText(source.textContent);
      target.textContent = "Copied";
    } catch {
      source.hidden = false;
      getSelection().selectAllChildren(source);
      target.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
  }
  return el("button", { onclick: copy, ...properties }, label);
}
