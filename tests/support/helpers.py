"""Small things that several test files share."""

import hashlib
import io
import json
import os
import random
import shutil
import signal
import sys
from collections import Counter
from fractions import Fraction
from unittest import mock

import numpy as np
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.plain.power_ups import Hand, Move, Powered
from tests.plain.rules import back, front, without
from tests.support.servers import clean_environment

HINT = "/best-move?open=1,3,5,8&roll=8"
# With power-ups, the field beside each one of tiles.
HELD = {"open": "held", "leaves": "keeps"}
SPENT = {"tiles": "spends", "played": "played_spends", "best": "best_spends"}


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


def run_main(main, *flags, **variables):
    """The exit status of a command that must stop early, run in this process."""
    with (
        mock.patch.object(sys, "argv", ["command", *map(str, flags)]),
        mock.patch.dict(os.environ, clean_environment(**variables), clear=True),
        mock.patch.object(signal, "signal"),
        pytest.raises(SystemExit) as stopped,
    ):
        main()
    return stopped.value.code


def counts(exposition):
    """Requests so far, by (route, method, status, cache)."""
    return {
        tuple(sample.labels[name] for name in ("route", "method", "status", "cache")): sample.value
        for family in text_string_to_metric_families(exposition)
        for sample in family.samples
        if sample.name == "shutbox_requests_total"
    }


def close(expected):
    return pytest.approx(expected, abs=1e-10, rel=0)


def by_row(game, name, tiles):
    """The plain solver's tiles as the API has them: `name`, and its twin for a back row."""
    if isinstance(tiles, Hand | Move):
        return dict(zip((name, (HELD | SPENT)[name]), tiles, strict=True))
    return {name: front(tiles)} | ({f"back_{name}": back(tiles)} if game.rows == 2 else {})


def both_rows(group, name="tiles"):
    """The reverse of `by_row`."""
    if group is None or group[name] is None:
        return None
    for kind, twins in ((Hand, HELD), (Move, SPENT)):
        if twins.get(name) in group:
            return kind(group[name], group[twins[name]])
    return (*(-tile for tile in reversed(group.get(f"back_{name}", ()))), *group[name])


def at(game, tiles):
    if isinstance(game, Powered):
        return {"variant": game.game.id, "power_ups": game.power_ups, **tiles._asdict()}
    return {"variant": game.id, **by_row(game, "open", tiles)}


def named(value):
    return getattr(value, "id", str(value))


def check_turn(ask, mover, positions):
    """Compare a contest's answers with a plain `Mover`, before and after each throw."""
    game = mover.game
    for tiles in [positions[-1], *random.Random(1).choices(positions[1:], k=3)]:
        answer = ask(tiles)
        players = len(answer["win_probabilities"])
        outcome, dice_count = mover.solve(tiles)
        played_for = "expected_winnings" if mover.goal >= players else "win_probability"
        assert answer["win_probabilities"] == close(mover.chances(tiles)[:players])
        assert answer[played_for] == close(outcome[mover.goal])
        assert answer["best_dice_count"] == dice_count
        assert [throw["dice_count"] for throw in answer["throws"]] == game.dice_counts(tiles)
        for throw in answer["throws"]:
            count = throw["dice_count"]
            assert throw[played_for] == close(mover.throw(tiles, count)[mover.goal])
            assert [(roll["probability"], both_rows(roll["best"])) for roll in throw["rolls"]] == [
                (float(p), mover.best_move(tiles, dice)) for dice, p in game.throws(count)
            ]

        for dice, _ in game.throws(dice_count):
            hint, after = ask(tiles, dice=dice), mover.after(tiles, dice)
            assert hint["win_probabilities"] == close(mover.chances(tiles, dice)[:players])
            assert both_rows(hint["best"]) == mover.best_move(tiles, dice)
            assert Counter(map(both_rows, hint["moves"])) == Counter(game.legal_moves(tiles, dice))
            for move in hint["moves"]:
                left = mover.moved(without(tiles, both_rows(move)))
                assert move["win_probability"] == close(left[hint["seat"] - 1])
                assert move["loss"] == close(after[mover.goal] - left[mover.goal])
                assert move["optimal"] == (move["loss"] == 0)


def write_released_tables(folder):
    """The layout of format 1, in which every figure is 0 so that a misreading would show."""
    columns = {"shut": "i8", "score_whole": "i8", "score_part": "i8", "dice_count": "u1"}
    arrays = {name: np.zeros(4096, kind) for name, kind in columns.items()}
    arrays["move"] = np.zeros((4096, 12), "u2")
    content = io.BytesIO()
    named = {f"{aim}_{name}": arrays[name] for aim in ("shut", "score") for name in arrays}
    np.savez_compressed(content, **named)

    checksum = hashlib.sha256(content.getvalue()).hexdigest()
    name = f"turn-high_shut-any-sum.{checksum[:12]}.npz"
    (folder / name).write_bytes(content.getvalue())
    write_manifest(folder, format_version=1)


def write_second_releases_tables(folder, todays, tables):
    """Format 2, from today's files. test_released.py checks that they hold what they did then."""
    for table in tables:
        for path in todays.glob(f"{table}.*.npz"):
            shutil.copy(path, folder)
    sizes = {path.name: path.stat().st_size for path in folder.iterdir()}
    write_manifest(folder, format_version=2, sizes=sizes)


def write_manifest(folder, **fields):
    files = {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in folder.iterdir()}
    listing = "".join(f"{files[name]}  {name}\n" for name in sorted(files))
    manifest = fields | {"digest": hashlib.sha256(listing.encode()).hexdigest(), "files": files}
    (folder / "manifest.json").write_text(json.dumps(manifest))
