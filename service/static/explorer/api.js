// The public API. Each question is sent once, and waits for as long as the network is down.

const PATIENCE_MS = 30_000;
const BUSY_STATUSES = [429, 503];
const BUSY_TRIES = 5;
const ANSWERS_KEPT = 500;

// The server's no to a question. Asking again would not help.
export class Refusal extends Error {
  constructor({ status, detail, errors = [] }) {
    super(detail);
    this.status = status;
    this.errors = errors;
    this.parameters = errors.map((error) => error.parameter);
    this.tooLarge = errors.find((error) => error.code === "too_large");
  }
}

// What `work` gives, or else what `instead` makes of its refusal.
export const unlessRefused = (work, instead = () => undefined) =>
  work.catch((error) => (error instanceof Refusal ? instead(error) : Promise.reject(error)));

// As `unlessRefused`, for the one refusal of a game that is too large for the question.
export const unlessTooLarge = (work, instead = () => undefined) =>
  unlessRefused(work, (refusal) => (refusal.tooLarge ? instead(refusal) : Promise.reject(refusal)));

// An empty list is `none`, as a blank parameter would be left out.
export function queryString(parameters) {
  const entries = Array.isArray(parameters) ? parameters : Object.entries(parameters);
  const sent = entries
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => [name, value.length === 0 && value !== "" ? "none" : value]);
  return String(new URLSearchParams(sent)).replace(/%2C|%3A|%2F/g, decodeURIComponent);
}

// For a list that has no `none`, and is left out instead.
export const listed = (items) => (items?.length > 0 ? items : undefined);

const answers = new Map();
const stalled = new Set();
const unreached = new Set(); // those of them that found no server

// `trouble` is told of a delay or a failure, and of its end.
export const network = { ontrouble() {}, retry: () => stalled.forEach((wake) => wake()) };

export class Api {
  requests = [];

  get(path, parameters = {}) {
    return this.#ask([path, queryString(parameters)].filter(Boolean).join("?"));
  }

  post(path, content) {
    return this.#ask(path, JSON.stringify(content));
  }

  #ask(path, body) {
    const url = new URL(path, document.baseURI).href;
    const key = url + (body ?? "");
    this.requests.push({ url, body });
    if (answers.size > ANSWERS_KEPT) answers.clear();
    if (!answers.has(key)) answers.set(key, persist(url, body));
    return answers.get(key);
  }
}

async function persist(url, body) {
  for (let tries = 1; ; tries++) {
    const earlier = [...unreached];
    const { status, content, retryAfter } = await send(url, body);
    if (status) earlier.forEach((wake) => wake()); // the server is back
    if (status === 200) return content;
    if (content?.detail && [400, 404, 413, 422].includes(status)) throw new Refusal(content);
    if (BUSY_STATUSES.includes(status) && retryAfter && tries < BUSY_TRIES) {
      await stall("The server is busy. Trying again…", { seconds: retryAfter });
    } else if (status) {
      await stall(`The server failed (${status}).`);
    } else {
      await stall("The server cannot be reached.", { isUnreached: true });
    }
  }
}

async function send(url, body) {
  const posted = body && { method: "POST", headers: { "Content-Type": "application/json" }, body };
  // Revalidated, so that this release's page never reads an answer of the last one's.
  const options = { ...posted, cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) };
  try {
    const response = await fetch(url, options);
    const content = await (response.ok ? response.json() : response.json().catch(() => undefined));
    const retryAfter = Number(response.headers.get("Retry-After"));
    return { status: response.status, content, retryAfter };
  } catch {
    return {};
  }
}

// Until the player asks to try again, or `seconds` have passed.
async function stall(message, { seconds, isUnreached } = {}) {
  let wake;
  const woken = new Promise((resolve) => stalled.add((wake = resolve)));
  if (seconds) setTimeout(wake, 1000 * seconds);
  if (isUnreached) unreached.add(wake);
  network.ontrouble(message);
  await woken;
  stalled.delete(wake);
  unreached.delete(wake);
  if (stalled.size === 0) network.ontrouble(undefined);
}
