// The requests behind the page, as commands to copy.

import { copyButton } from "./clipboard.js";
import { $, el, fill } from "./dom.js";

// A shared address can put anything in a command, so it is quoted for the shell.
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

const command = ({ url, body }) =>
  `curl ${quoted(url)}${body ? ` -H 'Content-Type: application/json' -d ${quoted(body)}` : ""}`;

export function showRequests(requests) {
  fill($("#requests ul"), [...new Set(requests.map(command))].map(copyable));
}

function copyable(text) {
  const code = el("code", {}, text);
  return el("li", {}, code, copyButton("Copy", code));
}
