"""What a JSON download has for readers that know no rule of the power-ups."""

import pytest

from tests.support.sweeps import exhaustive

SMALL = "4-high_shut-any-sum-life_nudge"


@pytest.mark.parametrize(
    ("variant", "options"),
    [(SMALL, "ranked=true"), exhaustive(("9-high_shut-any-sum-life_rethrow_nudge_wild", ""))],
)
def test_a_download_with_details_can_be_sent_back(client, get, variant, options):
    download = get(f"/variants/{variant}/table.json?objective=score&{options}")
    assert any(row["best_details"] for row in download["positions"])
    reply = client.post("/evaluate", json=download)
    assert reply.status_code == 200, reply.json
    assert reply.json["mistakes"] == []


def test_only_a_game_with_power_ups_has_details_and_the_second_format(get):
    for variant, version in [("4-high_shut-any-sum", 1), (SMALL, 2)]:
        download = get(f"/variants/{variant}/table.json?ranked=true")
        details = download["positions"][-1].keys() & {"best_details", "ranked_details"}
        assert (download["format_version"], len(details)) == (version, 2 * (version == 2))
