// Power-ups in a player's words, in the API's order. What each one does is the API's to say.

// `on` goes between a power-up and the tiles that it shuts.
export const POWER_UPS = {
  life: { name: "life", plural: "lives" },
  rethrow: { name: "re-throw", plural: "re-throws" },
  nudge: { name: "nudge", plural: "nudges", on: "to shut" },
  wild: { name: "wild", plural: "wilds", on: "on the" },
};

export const KINDS = Object.keys(POWER_UPS);
export const MOST_POWER_UPS = 6;

export const countOf = (items, item) => items.filter((each) => each === item).length;

// The form has a count of each kind, and the API a list with repeats.
export const countsIn = ({ power_ups = [] }) =>
  Object.fromEntries(KINDS.map((kind) => [kind, String(countOf(power_ups, kind))]));

export const listFrom = (counts) => KINDS.flatMap((kind) => Array(Number(counts[kind])).fill(kind));

// The id of the same game without them.
export const plainId = ({ id, power_ups }) => (power_ups ? id.replace(/-\w+$/, "") : id);

// The sentence of the game's rules that is about one kind.
export const ruleOf = (kind, { rules }) =>
  rules.power_ups.match(`A ${POWER_UPS[kind].name} [^.]*\\.`)?.[0] ?? "";
