// The score-keeper's form: which contest, and who plays.

import { CONTESTS, MOST_SEATS, OPTIONS, SKILLS } from "./contests.js";
import { $, fill, once } from "./dom.js";
import { field, showFields } from "./fields.js";
import { editKeeper, startContest } from "./keeping.js";
import { enterScene } from "./scrolling.js";
import { dispatch } from "./store.js";
import { range } from "./tiles.js";
import { choicesOf } from "./words.js";

const edit = (change) => dispatch(editKeeper(change));

export function setUp() {
  const contests = choicesOf(Object.keys(CONTESTS), (name) => CONTESTS[name].label);
  const options = { contest: { label: "Contest", choices: contests }, ...OPTIONS };
  const setOption = (name, value) => edit(() => ({ [name]: value }));
  const players = { label: "Players", choices: choicesOf(range(2, MOST_SEATS)) };
  fill(
    $("#contest"),
    Object.entries(options).map(([name, kind]) => field("seating", name, kind, setOption)),
    field("seating", "players", players, (_, count) =>
      edit(({ seats }) => ({ seats: resized(seats, count) })),
    ),
  );
  fill($("#players"), range(0, MOST_SEATS - 1).map(seatFields));
  $("#start").onclick = once(() => dispatch(startContest));
}

const resized = (seats, count) =>
  range(0, count - 1).map((seat) => seats[seat] ?? { name: "", skill: "" });

function seatFields(seat) {
  const set = (key) => (_, value) =>
    edit(({ seats }) => ({
      seats: seats.map((each, index) => (index === seat ? { ...each, [key]: value } : each)),
    }));
  return [
    field(
      "seating",
      `name-${seat + 1}`,
      { label: `Name of player ${seat + 1}`, maxlength: 24 },
      set("name"),
    ),
    field(
      "seating",
      `skill-${seat + 1}`,
      { label: `Player ${seat + 1} is`, choices: SKILLS },
      set("skill"),
    ),
  ];
}

export function showSeating({ keeper, keeperFault }) {
  const { contest, seats } = keeper;
  enterScene("seating");
  const values = Object.fromEntries([
    ...CONTESTS[contest].options.map((name) => [name, keeper[name]]),
    ...seats.flatMap((seat, index) =>
      Object.entries(seat).map(([key, value]) => [`${key}-${index + 1}`, value]),
    ),
  ]);
  showFields($("#seating"), { ...values, contest, players: seats.length }, keeperFault);
  $("#contest-meaning").textContent = CONTESTS[contest].meaning;
}
