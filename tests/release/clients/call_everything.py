"""Calls every operation through the generated client. mypy checks it against the client's types."""

import sys

from shutbox_client import Client, models
from shutbox_client.api.contests import (
    play_duel,
    play_high_rollers,
    play_knockout,
    play_long_game,
    play_match,
    play_race,
    play_round,
    play_series,
    review_contest,
)
from shutbox_client.api.play import (
    evaluate_policy,
    get_best_move,
    get_best_moves,
    get_bot_choices,
    get_legal_moves,
    get_odds,
    get_score_distribution,
    get_strategies,
    review_turn,
)
from shutbox_client.api.service import (
    get_docs_page,
    get_explorer_page,
    get_health,
    get_metrics,
    get_page_file,
    get_spec_json,
    get_spec_yaml,
)
from shutbox_client.api.variants import (
    get_table_csv,
    get_table_json,
    get_table_npz,
    get_variant,
    list_games,
    list_variants,
)
from shutbox_client.types import File

client = Client(sys.argv[1], raise_on_unexpected_status=True)
variant = "3-never-thai-digital"

hint = get_best_move.sync(client=client, open_="all", dice=[5, 4], target=9, exact=True)
assert isinstance(hint, models.BestMove)
assert hint.best
assert hint.best.tiles == [9]

stuck = get_best_move.sync(client=client, open_="9", roll=2)
assert isinstance(stuck, models.BestMove)
assert stuck.best is None

refusal = get_best_move.sync(client=client, open_="11", roll=2)
assert isinstance(refusal, models.Problem)
assert refusal.errors[0].parameter == "open"

queries = [models.BestMoveQuery(open_=[], roll=8), models.BestMoveQuery(roll=8)]
batch = get_best_moves.sync(client=client, body=models.BestMovesRequest(queries))
assert isinstance(batch, models.BestMoves)
assert [type(result) for result in batch.results] == [models.BestMove, models.RefusedQuery]

legal = get_legal_moves.sync(client=client, shut="none", roll=8, selected="1,3")
assert isinstance(legal, models.LegalMoves)
assert legal.playable_tiles == [1, 3, 4]

odds = get_odds.sync(client=client, open_="1,2,3", variant=variant)
assert isinstance(odds, models.Odds)
assert len(odds.throws[0].rolls) == 21

thumb = models.StrategyName.MOST_TILES
spread = get_score_distribution.sync(client=client, open_="all", strategy=thumb)
assert isinstance(spread, models.ScoreDistribution)
assert spread.distribution[-1].cumulative == 1

ways = get_strategies.sync(client=client, open_="9", roll=2)
assert isinstance(ways, models.Strategies)
assert ways.strategies[0].tiles is None

turn = models.ReviewRequest([models.Step([2, 3, 4], dice=[5, 4]), models.Step([], roll=2)])
review = review_turn.sync(client=client, body=turn)
assert isinstance(review, models.Review)
assert review.final_score == 36

rows = get_legal_moves.sync(
    client=client, variant="double_shutter", mask=256, back_open="1", roll=10
)
assert isinstance(rows, models.LegalMoves)
assert rows.moves[0].back_tiles == [1]

times = [models.Operation.ADD, models.Operation.MULTIPLY]
prize = get_best_move.sync(client=client, open_="6", dice=[2, 3], operations=times, payouts="0:2.5")
assert isinstance(prize, models.BestMove)
assert prize.moves[0].expected_payout == 2.5

bot = get_bot_choices.sync(client=client, open_="1,2,3", roll=3, skill=50, seed=1)
assert isinstance(bot, models.Bot)
assert [choice.probability for choice in bot.choices] == [0.75, 0.25]

policy = [models.PolicyEntry([False, True], best_dice_count=2)]
graded = evaluate_policy.sync(
    client=client, body=models.EvaluateRequest(policy, board=2, open_=[2])
)
assert isinstance(graded, models.Evaluation)
assert (graded.mistakes[0].played, graded.mistakes[0].best) == (2, 1)

played = models.ContestReviewRequest(
    models.ContestName.ROUND, [models.Turn(turn.steps)], scores=[7]
)
account = review_contest.sync(client=client, body=played)
assert isinstance(account, models.ContestReview)
assert account.win_probabilities == [1, 0]

show = play_high_rollers.sync(client=client, open_="1", markers=[0, 1], question_probability=0.6)
assert isinstance(show, models.HighRollers)
assert show.win_probability == 1

for contest in (
    play_series.sync(client=client, open_="all", wins_needed=2, wins=[0, 1], distribution=True),
    play_race.sync(client=client, open_="all", rivals="1,2,5", stuck=models.Stuck.OUT),
    play_duel.sync(client=client, open_="all", roll=9),
    play_round.sync(client=client, open_="all", players=3, scores=[7, 7]),
    play_round.sync(client=client, open_="all", roll=9, scores=[]),
    play_match.sync(client=client, open_="all", totals=[5, 5], rounds_left=2),
    play_knockout.sync(client=client, open_="all", totals=[0, 9], out=models.Out.PASSES),
    play_long_game.sync(client=client, shut="1,2", role=models.Role.OPENER, dice=[3]),
):
    assert isinstance(contest, models.Contest)
    assert contest.basis == models.Basis.OPTIMAL

kinds = [models.PowerUp.LIFE, models.PowerUp.WILD]
hint = get_best_move.sync(client=client, open_="9", roll=2, power_ups=kinds, held="all")
assert isinstance(hint, models.BestMove)
assert (hint.moves[0].tiles, hint.moves[0].spends, hint.moves[0].keeps) == ([], "life", ["wild"])

steps = [models.Step([], roll=2, spends=models.PowerUp.LIFE), models.Step([9], roll=9)]
saved = review_turn.sync(
    client=client, body=models.ReviewRequest(steps, open_=[9], power_ups=kinds, held=kinds[:1])
)
assert isinstance(saved, models.Review)
assert saved.steps[1].played
assert (saved.final_score, saved.keeps, saved.steps[1].played.spends) == (0, [], None)

lives = get_table_json.sync(variant, client=client, power_ups=kinds[:1], ranked=True)
assert isinstance(lives, models.VariantTable)
spends = lives.positions[9].best_spends
assert isinstance(spends, models.TableRowBestSpends)
assert (spends["1,6"], spends["6,6"]) == (None, "life")

last = play_round.sync(client=client, open_="all", scores=[7], explain=True)
assert isinstance(last, models.Contest)
assert last.needs == models.Needs(to_win=6, to_share=7)

games = list_games.sync(client=client)
assert isinstance(games, models.Games)
assert games.games[0].name == "classic"
assert games.large_games == []

listed = list_variants.sync(client=client, board=9, one_die=models.OneDie.NEVER)
assert isinstance(listed, models.Variants)
assert len(listed.variants) == 12

detail = get_variant.sync(variant, client=client)
assert isinstance(detail, models.VariantDetail)
assert isinstance(detail.tables, models.TableLinks)
assert detail.tables.csv.endswith("table.csv")

table = get_table_json.sync(variant, client=client)
assert isinstance(table, models.VariantTable)
assert table.positions[1].best_moves["1,6"] == [1]

arrays = get_table_npz.sync(variant, client=client)
assert isinstance(arrays, File)
assert arrays.payload.read(2) == b"PK"

assert isinstance(get_health.sync(client=client), models.Health)
assert isinstance(get_spec_json.sync(client=client), models.GetSpecJsonSpec)
assert "mask,open" in str(get_table_csv.sync(variant, client=client))
assert "shutbox_requests_total" in str(get_metrics.sync(client=client))
assert "openapi: 3" in str(get_spec_yaml.sync(client=client))
assert "<html" in str(get_docs_page.sync(client=client))
assert "<html" in str(get_explorer_page.sync(client=client))
assert ".tile" in str(get_page_file.sync("explorer.css", client=client))
