// The page's whole state, kept in its address under the API's own parameter names.

const DEFAULTS = { view: "play", variant: "9-high_shut-any-sum", objective: "shut", open: "all" };

export function readAddress() {
  const search = new URLSearchParams(location.search);
  const merged = [...search.keys()].map((key) => [key, search.getAll(key).join()]);
  const given = Object.fromEntries(merged);
  return { ...DEFAULTS, ...(given.target && { objective: "target" }), ...given };
}

// The page keeps only `variant` and `open`. The API turns its other ways to say them into those.
export async function simplifyAddress(api) {
  const given = [...new URLSearchParams(location.search)];
  const asked = given.filter(([key]) => /^(variant|board|one_die|moves|scoring)$/.test(key));
  const tiles = given.filter(([key]) => /^(open|shut)(\[|$)/.test(key));
  asked.push(...(tiles.length > 0 ? tiles : [["open", "all"]]));
  if (asked.every(([key]) => key in DEFAULTS)) return;

  const { variant, open } = await api.get(`odds?${new URLSearchParams(asked)}`);
  const dropped = Object.fromEntries(asked.map(([key]) => [key, undefined]));
  const state = { ...readAddress(), ...dropped, variant, open: writeTiles(open) };
  history.replaceState(null, "", addressOf(state));
}

export const writeTiles = (tiles) => tiles.join() || "none";

export function queryString(parameters) {
  const sent = Object.entries(parameters).filter(([, value]) => (value ?? "") !== "");
  const text = String(new URLSearchParams(sent));
  return text && `?${text.replace(/%2C|%3A|%2F/g, decodeURIComponent)}`;
}

export function addressOf(state) {
  const changed = Object.entries(state).filter(([name, value]) => value !== DEFAULTS[name]);
  return location.pathname + queryString(Object.fromEntries(changed));
}

// `steps` is the moves played: "5,4:9/r8:1,7" is dice 5 and 4 shutting 9, then a roll of 8.
export const stepTexts = (state) => (state.steps ? state.steps.split("/") : []);

export const writeStep = ({ dice, roll }, tiles) => `${dice ?? `r${roll}`}:${tiles}`;

export function readStep(text) {
  const [thrown, tiles] = text.split(":");
  const list = (items) => (items ? items.split(",").map((item) => Number(item) || item) : []);
  const rolled = thrown.startsWith("r")
    ? { roll: list(thrown.slice(1))[0] }
    : { dice: list(thrown) };
  return { ...rolled, tiles: list(tiles) };
}
