// The public API, with a record of what was asked.

import { queryString } from "./address.js";
import { $, el } from "./dom.js";

export class Api {
  commands = [];

  get(path, parameters = {}) {
    const url = new URL(path + queryString(parameters), document.baseURI);
    this.commands.push(`curl ${quoted(url.href)}`);
    return send(url);
  }

  post(path, content) {
    const url = new URL(path, document.baseURI);
    const body = JSON.stringify(content);
    const type = "application/json";
    this.commands.push(`curl ${quoted(url.href)} -H 'Content-Type: ${type}' -d ${quoted(body)}`);
    return send(url, { method: "POST", headers: { "Content-Type": type }, body });
  }

  showRequests() {
    $("#requests ul").replaceChildren(...this.commands.map(copyable));
  }
}

// A shared address can put anything in a command, so it is quoted for the shell.
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

async function send(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  if (response.ok) return response.json();
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.detail ?? `The server answered ${response.status}.`);
}

function copyable(command) {
  const code = el("code", {}, command);
  async function copy({ target }) {
    try {
      await navigator.clipboard.writeText(command);
      target.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(code); // plain HTTP has no clipboard
      target.textContent = "Selected";
    }
  }
  return el("li", {}, code, el("button", { onclick: copy }, "Copy"));
}
