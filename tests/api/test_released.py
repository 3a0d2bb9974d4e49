"""What a release did is only added to. data/record_released.py made each one's sample."""

import base64
import re
from functools import cache

import pytest

import shutbox
from shutbox.engine import solution
from shutbox.game.catalogue import NAMED
from tests.support.data import record_released as observe
from tests.support.helpers import write_second_releases_tables
from tests.support.servers import BIN, succeed
from tests.support.sweeps import SHARES, sample


def with_true_chances(old):
    """The seats' chances under `steady` no longer flatter the mover, as the changelog says."""
    if isinstance(old, list):
        return [*map(with_true_chances, old)]
    if not isinstance(old, dict) or old.get("basis") == "optimal":
        return old
    return {
        name: [float] * len(each) if name.endswith("win_probabilities") else with_true_chances(each)
        for name, each in old.items()
    }


def without_custom(asked):
    """An address or a command line after the changelog's step: only built-in games, as before."""
    if "custom" in asked:
        return asked
    if asked.partition("?")[0] == "/games":
        return f"{asked}{'&' if '?' in asked else '?'}custom=false"
    return f"{asked} --no-custom" if asked.startswith("games") else asked


def upgraded(sample):
    """One from before 1.1.0, after that version's upgrade steps."""
    for part in sample.keys() & {"http", "shell"}:
        sample[part] = [
            [[without_custom(asked), *rest], with_true_chances(old)]
            for (asked, *rest), old in sample[part]
        ]
    sample["python"] = [
        [method, query | ({"custom": False} if method == "games" else {}), with_true_chances(old)]
        for method, query, old in sample["python"]
    ]
    return sample


SAMPLES = {commit: observe.sample_of(commit) for commit in observe.RELEASES}
SAMPLES |= {commit: upgraded(SAMPLES[commit]) for commit in ("ce01362", "6f6542d")}
DOWNLOADS = {path: table for each in SAMPLES.values() for path, table in each["downloads"].items()}

# Bots and contests are worked out in floats, whose last bits depend on the processor.
IN_FLOATS = re.compile(r"/?(bot|contest|round|match|knockout|series|long.game|race|duel|high.roll)")
CHOSEN = ("tiles", "leaves", "back_tiles", "back_leaves", "next_dice_count", "optimal")

# What went past a limit that is now higher, with the status that it gets today.
LIFTED = {
    repr(["/odds?open=1&dice_set=4d6"]): 200,
    repr(["/odds?open=1&board=17&dice_set=3d6"]): 422,
    repr(["/review", {"steps": [{"roll": 9, "tiles": [9]}] * 21}]): 422,
}

flags_of = cache(observe.flags)  # it starts a process


def each(part, cases=lambda recorded: [("", recorded)]):
    """Runs a test on the named cases in that part of every sample that has it."""
    found = [
        pytest.param(case, id=f"{commit} {name}".strip())
        for commit, parts in SAMPLES.items()
        if part in parts
        for name, case in cases(parts[part])
    ]
    return pytest.mark.parametrize("released", found)


def changes(old, new, tolerance=0, place=""):
    """Where `new` is not `old` with more fields. A type in `old` stands for any such value."""
    if isinstance(old, type):
        if not isinstance(new, old):
            yield f"{place} was a {old.__name__}, and is {new!r:.200}"
    elif isinstance(old, dict) and isinstance(new, dict):
        for name in old:
            if name in new:
                yield from changes(old[name], new[name], tolerance, f"{place}.{name}")
            else:
                yield f"{place}.{name} is gone"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from changes(*pair, tolerance, f"{place}[{index}]")
    elif isinstance(old, float) and isinstance(new, float):
        if not abs(old - new) <= tolerance:
            yield f"{place} was {old}, and is {new}"
    elif old != new or isinstance(old, bool | float) != isinstance(new, bool | float):
        yield f"{place} was {old!r:.200}, and is {new!r:.200}"


def any_wording(old, name=""):
    """Reasons and rules in words may be put otherwise."""
    if isinstance(old, list):
        return [*map(any_wording, old)]
    if isinstance(old, dict):
        return {key: str if name == "rules" else any_wording(old[key], key) for key in old}
    return str if name == "reason" else old


def any_play(old, name=""):
    """The shape of a contest's answer and its facts, without its figures and its advice."""
    if name in ("best_dice_count", "distribution"):
        return type(old)
    if isinstance(old, list):
        return [any_play(item, name) for item in old]
    if isinstance(old, dict):
        free = CHOSEN if name in ("best", "moves") else ("next_dice_count", "optimal")
        return {key: object if key in free else any_play(old[key], key) for key in old}
    is_of_the_dice = name in ("probability", "bust_probability")
    return float if isinstance(old, float) and not is_of_the_dice else old


def on_a_better_basis(old, new):
    """What still holds of a contest, or a review of one, that is no longer `steady`."""
    if "turns" in old:
        turns = [*map(on_a_better_basis, old["turns"], new.get("turns", []))]
        if turns == old["turns"] or len(turns) != len(old["turns"]):
            return old
        is_steady = any(turn["basis"] == "steady" for turn in turns)
        return any_play(old) | {"turns": turns, "basis": "steady" if is_steady else "optimal"}
    if (old.get("basis"), new.get("basis")) == ("steady", "optimal"):
        return any_play(old) | {"basis": "optimal"}
    return old


def broken_promises(question, old, new):
    """`question` is a path, a method or a command line. The others are its answers."""
    if isinstance(old, dict) and isinstance(new, dict):
        if "body" in old and "body" in new:
            yield from broken_promises(question, old["body"], new["body"])
            old = old | {"body": object}
        elif re.match(
            r"(/contests/)?(round|series|match|knockout)\b", old.get("contest", question)
        ):
            old = on_a_better_basis(old, new)
    tolerance = 1e-11 if IN_FLOATS.match(question) else 0
    for change in changes(any_wording(old), new, tolerance):
        yield f"{question:.300}: {change}"


def with_todays_file_name(address, old):
    """A JSON download had no file name, and a named game's now has its name in front."""
    if "saved_as" not in old or "/table." not in address:
        return old
    name = (old["saved_as"] or "").removeprefix('attachment; filename="').removesuffix('"')
    name = name or f"{old['body']['variant']}.{old['body']['objective']}.json"
    names = [each for each, game in NAMED.items() if name.startswith(f"{game.id}.")]
    return old | {"saved_as": f'attachment; filename="{".".join([*names, name])}"'}


def by_route(exchanges):
    routes = {}
    for request, old in exchanges:
        route = re.sub(r"(?<=/variants/)[^/]+", "{id}", request[0].partition("?")[0])
        routes.setdefault(route, []).append((request, old))
    return sorted(routes.items())


@pytest.mark.parametrize("share", SHARES)
@each("http", by_route)
def test_a_route_answers_and_refuses_as_it_did(client, released, share):
    for (address, *rest), old in sample(released, share):
        new = observe.over_http(client, address, *rest)
        if status := LIFTED.get(repr([address, *rest])):
            assert (old["status"], new["status"]) == (400, status)
            continue
        expected = with_todays_file_name(address, old)
        assert not [*broken_promises(address, expected, new)], (address, *rest)


@each("python", lambda calls: [(call[0], call) for call in calls])
def test_a_method_answers_and_refuses_as_it_did(box, released):
    method, query, old = released
    assert not [*broken_promises(method, old, observe.in_python(box, method, query))]


@each("flags", lambda flags: [(pair[0], pair) for pair in flags.items()])
def test_a_command_keeps_its_flags_and_variables(released):
    command, old = released
    assert not [*changes(old, flags_of(command))]


@each("subcommands")
def test_shutbox_keeps_its_subcommands_and_options(folder, released):
    assert not [*changes(released, observe.subcommands(folder))]


@each("shell", lambda runs: [(run[0][0].split()[0], run) for run in runs])
def test_shutbox_prints_and_exits_as_it_did(folder, released):
    (line, *given), old = released
    assert not [*broken_promises(line, old, observe.in_a_shell(folder, line, *given))]


@each("module")
@pytest.mark.parametrize("source", ["stored", "fresh"])
def test_the_module_answers_as_it_did_on_any_releases_downloads(program, get, released, source):
    download = DOWNLOADS.get if source == "stored" else get
    jobs = [(download(path), calls) for path, calls in released["calls"]]
    today = observe.in_node([*jobs, observe.NO_TABLE], program("node"))
    assert not [*changes(released["seen"], today)]


@pytest.mark.parametrize("path", DOWNLOADS)
def test_a_stored_download_is_still_a_perfect_policy(client, path):
    answer = client.post("/evaluate", json=DOWNLOADS[path]).json
    assert (answer["total_loss"], answer["mistake_count"]) == (0, 0)


@each("names")
def test_the_package_keeps_its_names(released):
    assert not [*changes(released["package"], observe.names()["package"])]


@each("names")
@pytest.mark.parametrize("module", ["answers", "parameters"])
def test_typed_dictionaries_keep_their_keys(released, module):
    today = observe.names()[module]
    for name, old in released[module].items():
        required, optional = set(today[name]["required"]), set(today[name]["optional"])
        assert {*old["required"], *old["optional"]} <= required | optional, name
        # An answer may promise more than it did, and a question may demand less.
        was = set(old["required"])
        assert was <= required if module == "answers" else required <= was, name


@each("folder")
def test_a_table_holds_what_it_did_or_has_a_new_name(folder, released):
    """So an old folder's files can stand in for today's. Only a new format makes servers build."""
    old, new = released["tables"], (today := observe.table_folder(folder))["tables"]
    assert today["format_version"] >= released["format_version"]
    if today["format_version"] == released["format_version"]:
        assert new.keys() <= old.keys()
    assert not [*changes({name: old[name] for name in old if name in new}, new, tolerance=1e-8)]


def test_the_second_releases_folder_is_read_and_left_alone(folder, tmp_path):
    write_second_releases_tables(tmp_path, folder, SAMPLES["6f6542d"]["folder"]["tables"])
    before = {path: path.stat().st_mtime_ns for path in tmp_path.iterdir()}
    for (line, *given), old in SAMPLES["6f6542d"]["shell"]:
        if line.startswith(("hint", "long-game", "round", "games")):
            new = observe.in_a_shell(tmp_path, line, *given)
            assert not [*broken_promises(line, old, new)]
    assert {path: path.stat().st_mtime_ns for path in tmp_path.iterdir()} == before

    # The answers alone would be the same if the folder were passed over.
    (table,) = tmp_path.glob("solo-12-high_shut-any-sum.*")
    table.write_bytes(table.read_bytes()[::-1])
    with pytest.raises(shutbox.TableError, match="damaged"):
        shutbox.Tablebase(tmp_path).odds(open="all")


@each("game_files")
def test_the_files_of_one_game_are_read_and_left_alone(box, released, tmp_path, monkeypatch):
    for name, content in released.items():
        (tmp_path / name).write_bytes(base64.b64decode(content))
    before = {path: path.stat().st_mtime_ns for path in tmp_path.iterdir()}
    for flag in ("--verify", "--if-needed"):
        variant = ("--variant", observe.GAME_FILES)
        succeed(BIN / "shutbox-precompute", flag, *variant, "--tables", tmp_path)
    assert {path: path.stat().st_mtime_ns for path in tmp_path.iterdir()} == before

    asked = [{"variant": observe.GAME_FILES, "objective": aim} for aim in ("shut", "score")]
    solved = [box.table(**each, exact=True) for each in asked]
    monkeypatch.delattr(solution, "solve")
    assert [shutbox.Tablebase(tmp_path).table(**each, exact=True) for each in asked] == solved


ROUND = {"basis": "steady", "seat": 1, "win_probability": 0.5, "best": {"tiles": [3]}}
BETTER = ROUND | {"basis": "optimal", "win_probability": 0.6, "best": {"tiles": [1, 2]}}
LAST = ROUND | {"basis": "optimal"}


def reviewed(contest, basis, *turns):
    return {"contest": contest, "basis": basis, "turns": list(turns)}


@pytest.mark.parametrize(
    ("question", "old", "new", "is_kept"),
    [
        ("/contests/round?open=all", {"body": ROUND}, {"body": BETTER}, True),
        ("series", ROUND, BETTER, True),
        ("race", ROUND, BETTER, False),
        ("round", BETTER, ROUND, False),
        ("round", LAST, BETTER, False),
        ("round", ROUND, BETTER | {"basis": "steady"}, False),
        ("round", ROUND, BETTER | {"seat": 2}, False),
        ("round", ROUND, BETTER | {"best": {}}, False),
        *(
            (
                "contest_review",
                reviewed(contest, "steady", ROUND, LAST),
                reviewed(contest, *new),
                is_kept,
            )
            for contest, new, is_kept in [
                ("round", ("optimal", BETTER, LAST), True),
                ("round", ("steady", BETTER, LAST), False),
                ("round", ("optimal", BETTER, BETTER), False),
                ("knockout", ("optimal", BETTER, LAST), True),
            ]
        ),
        ("best_move", {"reason": "So."}, {"reason": "Thus.", "more": 1}, True),
        ("best_move", {"reason": "So."}, {"reason": None}, False),
        ("variant", {"rules": {"moves": "So."}}, {"rules": {"moves": "Thus.", "rows": ""}}, True),
        ("variant", {"rules": {"moves": "So."}}, {"rules": {}}, False),
    ],
)
def test_only_wording_and_a_better_basis_may_differ(question, old, new, is_kept):
    assert (not [*broken_promises(question, old, new)]) == is_kept
