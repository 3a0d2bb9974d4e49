"""Small things that several test files share."""

import json
from fractions import Fraction

from hypothesis import strategies as st
from prometheus_client.parser import text_string_to_metric_families

from tests.plain import turn as plain

HINT = "/best-move?open=1,3,5,8&roll=8"


def variant_id(size, rules):
    return f"{size}-{'-'.join(rules)}"


def tiles_of(mask):
    return [tile for tile in range(1, 13) if mask >> (tile - 1) & 1]


def throw_key(rules, dice):
    return str(sum(dice)) if rules.moves in ("any", "max_two") else ",".join(map(str, dice))


def allowed_throws(rules, tiles):
    counts = plain.dice_counts(rules, tiles)
    return [dice for count in counts for dice, _ in plain.throws(rules.moves, count)]


def fractions(group):
    return {name: Fraction(value) for name, value in group["exact"].items()}


def as_json(answer):
    """A Python answer as it would arrive over HTTP."""
    return json.loads(json.dumps(answer, default=str))


def refusal(response, status):
    """The detail of a response that must be a well-formed problem."""
    assert response.status_code == status, response.text
    assert response.content_type == "application/problem+json"
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert response.json.keys() == {"type", "title", "status", "detail", "errors"}
    assert response.json["status"] == status
    return response.json["detail"]


def counts(exposition):
    """Requests so far, by (route, method, status, cache)."""
    return {
        tuple(sample.labels[name] for name in ("route", "method", "status", "cache")): sample.value
        for family in text_string_to_metric_families(exposition)
        for sample in family.samples
        if sample.name == "shutbox_requests_total"
    }


@st.composite
def positions(draw, largest=12):
    """A board's size, a rule set and some open tiles."""
    size = draw(st.integers(1, largest))
    tiles = tuple(tile for tile in plain.board(size) if draw(st.integers(0, 3)) < 3)
    return size, draw(st.sampled_from(plain.RULE_SETS)), tiles


aims = st.sampled_from([{"objective": "shut"}, {"objective": "score"}]) | st.fixed_dictionaries(
    {"objective": st.just("target"), "target": st.sampled_from([0, 2, 9, 20, 159, 12345])}
)
