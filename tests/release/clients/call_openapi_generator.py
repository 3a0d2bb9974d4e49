"""Calls every operation through OpenAPI Generator's Python client."""

import sys

import openapi_client as api
from openapi_client.exceptions import UnprocessableEntityException

client = api.ApiClient(api.Configuration(host=sys.argv[1]))
play, contests = api.PlayApi(client), api.ContestsApi(client)
variants, service = api.VariantsApi(client), api.ServiceApi(client)
variant = "3-never-thai-digital"

assert play.get_best_move(open="all", dice=[5, 4], target=9, exact=True).best.tiles == [9]
assert play.get_best_move(open="9", roll=2).best is None
times = [api.Operation.ADD, api.Operation.MULTIPLY]
prize = play.get_best_move(open="6", dice=[2, 3], operations=times, payouts="0:2.5")
assert prize.best.expected_payout == 2.5
try:
    play.get_best_move(open="11", roll=2)
except UnprocessableEntityException as error:
    faults = error.data.errors
assert faults[0].parameter == "open"

queries = [api.BestMoveQuery(open=api.RowInput([8]), roll=8, one_die="never"), api.BestMoveQuery()]
batch = play.get_best_moves(api.BestMovesRequest(queries=queries))
assert [type(each.actual_instance) for each in batch.results] == [api.BestMove, api.RefusedQuery]

rows = play.get_legal_moves(variant="double_shutter", mask=256, back_open="1", roll=10)
assert rows.moves[0].back_tiles == [1]
assert len(play.get_odds(open="1,2,3", variant=variant).throws[0].rolls) == 21
assert play.get_score_distribution(open="1,2", strategy=api.StrategyName.MOST_TILES).median == 2
assert play.get_strategies(open="9", roll=2).strategies[0].tiles is None
assert play.get_bot_choices(50, open="1,2,3", roll=3, seed=1).choices[0].probability == 0.75

stuck = {"open": api.RowInput("9")}
steps = [api.Step(roll=2, tiles=api.TileInput([]))]
assert play.review_turn(api.ReviewRequest(steps=steps, **stuck)).final_score == 9
played = api.ContestReviewRequest(
    contest="round", scores=[7], turns=[api.Turn(steps=steps)], **stuck
)
assert contests.review_contest(played).win_probabilities == [1, 0]

policy = [api.PolicyEntry(open=api.RowInput([False, True]), best_dice_count=2)]
aim = api.PayoutsInput({"0": 36})
request = api.EvaluateRequest(positions=policy, board=2, mask=2, payouts=aim)
(mistake,) = play.evaluate_policy(request).mistakes
assert (mistake.played.actual_instance, mistake.cost) == (2, 5)

for contest in (
    contests.play_round(open="all", players=3, scores=[7, 7]),
    contests.play_match([5, 5], open="all", rounds_left=2),
    contests.play_knockout([0, 9], open="all", out=api.Out.PASSES),
    contests.play_series(2, [0, 1], open="all", distribution=True),
    contests.play_long_game(shut="1,2", role=api.Role.OPENER, dice=[3]),
    contests.play_race(open="all", rivals="1,2,5", stuck=api.Stuck.OUT),
    contests.play_duel(open="all", roll=9),
    contests.play_high_rollers(open="all", markers=[0, 1], question_probability=0.6),
):
    assert contest.basis == api.Basis.OPTIMAL

kinds = [api.PowerUp.LIFE, api.PowerUp.WILD]
life = play.get_best_move(open="9", roll=2, power_ups=kinds, held="all").best
assert (life.tiles, life.spends, life.keeps) == ([], "life", ["wild"])
steps = [api.Step(roll=2, tiles=api.TileInput([]), spends="life"), *steps]
saved = play.review_turn(api.ReviewRequest(steps=steps, power_ups=kinds, held=["life"], **stuck))
assert (saved.final_score, saved.steps[0].played.spends, saved.keeps) == (9, "life", [])
row = variants.get_table_json(variant, power_ups=kinds[:1], ranked=True).positions[9]
assert (row.best_spends["1,6"], row.best_spends["6,6"]) == (None, "life")
assert (row.ranked_spends["1,6"], row.ranked_spends["6,6"]) == ([None], ["life"])
entry = api.PolicyEntry(held=["life"], best_spends={"2": "life", "9": None}, **stuck)
request = api.EvaluateRequest(positions=[entry], variant="classic-life", held=["life"], **stuck)
assert play.evaluate_policy(request).choice_count == 1
needs = contests.play_round(open="all", scores=[7], explain=True).needs
assert (needs.to_win, needs.to_share) == (6, 7)

assert variants.list_games().games[0].name == "classic"
assert len(variants.list_variants(board=9, one_die=api.OneDie.NEVER).variants) == 12
assert variants.get_variant(variant).tables.csv.endswith("table.csv")
assert variants.get_table_json(variant).positions[1].best_moves["1,6"] == [1]
assert variants.get_table_csv(variant).startswith("mask,open")
assert variants.get_table_npz(variant).startswith(b"PK")

assert service.get_health().status == "ok"
assert service.get_spec_json()["openapi"] == "3.0.3"
assert "openapi: 3" in service.get_spec_yaml()
assert "shutbox_requests_total" in service.get_metrics()
assert "<html" in service.get_docs_page()
assert "<html" in service.get_explorer_page()
assert ".tile" in service.get_page_file("explorer.css")

# A later release may add fields.
assert api.LegalMove.from_dict({"tiles": [1], "leaves": [], "added": 1}).tiles == [1]
