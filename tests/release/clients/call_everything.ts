// Calls every operation through the generated types. It must compile with no casts.

import createClient from "openapi-fetch";
import type { paths } from "./shutbox.js";

declare const process: { argv: string[] };

const { GET, POST } = createClient<paths>({ baseUrl: process.argv[2] });
const query = <const T>(query: T) => ({ params: { query } });
const variant = { params: { path: { id: "3-never-thai-digital" } } };

function check(actual: unknown, expected: unknown) {
  const [got, wanted] = [JSON.stringify(actual), JSON.stringify(expected)];
  if (got !== wanted) throw new Error(`Got ${got}, not ${wanted}`);
}

const hint = await GET("/best-move", { params: { query: { open: "all", dice: [5, 4] } } });
check(hint.data?.best?.tiles, [9]);

const refusal = await GET("/best-move", query({ open: "11", roll: 2 }));
check(refusal.error?.errors[0].parameter, "open");

const batch = await POST("/best-moves", { body: { queries: [{ open: [], roll: 8 }, {}] } });
const outcomes = batch.data?.results.map((one) => ("error" in one ? one.error.status : one.best));
check(outcomes, [null, 422]);

const legal = await GET("/legal-moves", query({ shut: "none", roll: 8, selected: "1,3" }));
check(legal.data?.playable_tiles, [1, 3, 4]);

const odds = await GET("/odds", query({ open: "1,2,3", exact: true }));
check(odds.data?.exact?.shut_probability, "1/3");

const spread = await GET("/score-distribution", query({ open: "1,2", strategy: "most_tiles" }));
check(typeof spread.data === "object" && spread.data.median, 2);

const ways = await GET("/strategies", query({ open: "9", roll: 2 }));
check(ways.data?.strategies[0].tiles, null);

const review = await POST("/review", { body: { steps: [{ dice: [5, 4], tiles: [2, 3, 4] }] } });
check(review.data?.steps[0].best?.tiles, [9]);

const twoRows = { variant: "double_shutter", mask: 256, back_open: "1", roll: 10 };
check((await GET("/legal-moves", query(twoRows))).data?.moves[0].back_tiles, [1]);

const bot = await GET("/bot", query({ open: "1,2,3", roll: 3, skill: 50, seed: 1 }));
check(bot.data?.choices[0].probability, 0.75);

const positions = [{ open: [false, true], best_dice_count: 2 }];
const graded = await POST("/evaluate", {
  body: { board: 2, open: [2], payouts: { "0": 36 }, positions },
});
check(graded.data?.mistakes[0].cost, 5);

const turns = [{ steps: [{ roll: 2, tiles: [] }] }];
const account = await POST("/contests/review", {
  body: { contest: "round", scores: [7], open: [9], turns },
});
check(account.data?.win_probabilities, [1, 0]);

const show = await GET("/contests/high-rollers", query({ open: "1", question_probability: 0.6 }));
check(show.data?.win_probability, 1);

const start = { open: "all", totals: [5, 5] };
const contests = [
  await GET("/contests/round", { params: { query: { open: "all", players: 3, scores: [7, 7] } } }),
  await GET("/contests/match", query({ ...start, rounds_left: 2 })),
  await GET("/contests/knockout", query({ ...start, out: "passes" })),
  await GET("/contests/series", {
    params: { query: { open: "all", wins_needed: 2, wins: [0, 1] } },
  }),
  await GET("/contests/race", query({ open: "all", rivals: "1,2,5", stuck: "out" })),
  await GET("/contests/duel", query({ open: "all", roll: 9 })),
  await GET("/contests/long-game", query({ shut: "1,2", role: "opener", roll: 3 })),
];
for (const contest of contests) check(contest.data?.basis, "optimal");

const life = await GET("/best-move", {
  params: { query: { open: "9", roll: 2, power_ups: ["life", "wild"], held: "all" } },
});
check([life.data?.best?.spends, life.data?.best?.keeps], ["life", ["wild"]]);
const saved = await POST("/review", {
  body: {
    variant: "classic-life",
    open: [9],
    held: ["life"],
    steps: [{ roll: 2, tiles: [], spends: "life" }],
  },
});
check([saved.data?.final_score, saved.data?.keeps], [null, []]);
const lives = await GET("/variants/{id}/table.json", {
  params: { ...variant.params, query: { power_ups: ["life"] } },
});
const spends = lives.data?.positions[9].best_spends;
check([spends?.["1,6"], spends?.["6,6"]], [null, "life"]);

const last = await GET("/contests/round", {
  params: { query: { open: "all", scores: [7], explain: true } },
});
check([last.data?.needs?.to_win, last.data?.needs?.to_share], [6, 7]);

check((await GET("/games")).data?.games[0].name, "classic");
const listed = await GET("/variants", query({ board: 9, one_die: "never" }));
check(typeof listed.data === "object" && listed.data.variants.length, 12);
check((await GET("/variants/{id}", variant)).data?.moves, "thai");

const table = await GET("/variants/{id}/table.json", variant);
check(table.data?.positions[1].best_moves["1,6"], [1]);
const arrays = await GET("/variants/{id}/table.npz", { ...variant, parseAs: "blob" });
check(await arrays.data?.slice(0, 2).text(), "PK");

check((await GET("/health")).data?.status, "ok");
check((await GET("/openapi.json")).data?.openapi, "3.0.3");

const asText = { parseAs: "text" } as const;
const texts = {
  "mask,open": await GET("/variants/{id}/table.csv", { ...variant, ...asText }),
  shutbox_requests_total: await GET("/metrics", asText),
  "openapi: 3": await GET("/openapi.yaml", asText),
  "API reference": await GET("/docs", asText),
  "Keep score": await GET("/", asText),
  ".tile": await GET("/static/{name}", { params: { path: { name: "explorer.css" } }, ...asText }),
};
for (const [part, text] of Object.entries(texts)) check(text.data?.includes(part), true);
