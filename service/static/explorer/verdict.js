// Who played best and who was luckiest. A title is given only where the figures support it.

import { askOdds, DEFAULT_AIM, goalOf } from "./aims.js";
import { nameOf } from "./contests.js";
import { card, el, note, row, table } from "./dom.js";
import { percent, SAME, signed, sum } from "./format.js";
import { nameTag } from "./scores.js";
import { areSame, readRows, sorted } from "./tiles.js";
import { newTurn } from "./turn.js";
import { listOf } from "./words.js";

const FEWEST_CHOICES = 2;
const IN_DOUBT = 0.01; // nearer than this to a sure result, good play and bad look alike

// Each seat's account from the review, with how many `choices` it had and how many it got `right`.
export function askAccounts(api, rules, { seats, turns }) {
  return Promise.all(
    seats.map(async ({ seat, ...account }) => {
      const own = turns.filter((turn) => turn.seat === seat);
      const asked = own.flatMap((turn) =>
        turn.steps.map((_, at) => askLosses(api, rules, turn, at)),
      );
      const losses = (await Promise.all(asked)).flat();
      const right = sum(losses.map((loss) => loss < SAME));
      return {
        ...account,
        seat: seat - 1,
        hasPlayed: own.length > 0,
        choices: losses.length,
        right,
      };
    }),
  );
}

// What was lost by each choice of a step that counts: its number of dice, and its move.
async function askLosses(api, rules, { start_value, steps }, at) {
  const step = steps[at];
  const chance = steps[at - 1]?.played.win_probability ?? start_value;
  const { throws } = await askOdds(
    api,
    goalOf(DEFAULT_AIM),
    newTurn(rules, readRows(step, "open")),
  );
  const { rolls } = throws.find((option) => option.dice_count === step.dice_count);
  const rolled = rolls.find(({ dice, roll }) =>
    dice && step.dice ? areSame(sorted(dice), sorted(step.dice)) : roll === step.roll,
  );
  // A choice counts if it cost much, or if the game was not yet won and its best option could win.
  const counts = (atBest, loss) =>
    loss >= IN_DOUBT || (atBest >= IN_DOUBT && chance <= 1 - IN_DOUBT);
  return [
    ...(throws.length > 1 && counts(chance, step.dice_loss) ? [step.dice_loss] : []),
    ...(rolled.move_count > 1 && counts(step.best.win_probability, step.loss) ? [step.loss] : []),
  ];
}

function bestPlayers(accounts) {
  const choosers = accounts.filter(({ choices }) => choices > 0);
  const share = ({ right, choices }) => right / choices;
  const isNoWorse = (one, other) =>
    share(one) >= share(other) && one.total_loss <= other.total_loss + SAME;
  const leaders = choosers.filter((one) => choosers.every((other) => isNoWorse(one, other)));
  return leaders.filter((one) => one.choices >= FEWEST_CHOICES && share(one) > 1 / 2);
}

function luckiest(accounts) {
  const most = Math.max(...accounts.map(({ total_luck }) => total_luck));
  return accounts.filter(({ total_luck }) => total_luck >= IN_DOUBT && total_luck > most - SAME);
}

export function verdictCard(keeper, accounts, goal) {
  const title = (label, holders, otherwise) => {
    const names = listOf(holders.map(({ seat }) => nameOf(keeper, seat)));
    return el("p", {}, names ? [`${label}: `, el("b", {}, names)] : otherwise);
  };
  const rows = accounts.map(({ seat, hasPlayed, choices, right, total_loss, total_luck }) =>
    row([
      nameTag(keeper, seat),
      choices > 0 ? `${right} of ${choices}` : "–",
      ...(hasPlayed ? [percent(total_loss), signed(percent, total_luck)] : ["–", "–"]),
    ]),
  );
  return card(
    "verdict",
    "Skill and luck",
    goal,
    title("Played best", bestPlayers(accounts), "The choices do not show who played best."),
    title("Luckiest", luckiest(accounts), "Nobody was lucky overall."),
    table(["Player", "Right choices", "Mistakes cost", "Luck"], rows),
    note(
      "A choice counts while the result is in doubt. The best player is right most often and loses ",
      `least, with most of at least ${FEWEST_CHOICES} choices right. `,
      "Mistakes and luck are changes in the player's chance of winning, added up over their own throws.",
    ),
  );
}
