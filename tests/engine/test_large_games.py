"""Games that are precomputed one at a time, and large ones, which are only looked up."""

import errno
import itertools
import shutil
import signal
import subprocess
import tracemalloc
from unittest import mock

import pytest

import precompute.cli
import shutbox
from precompute import build, verify
from precompute import games as building
from precompute.games import Table
from service.app import make_app
from shutbox.engine import game_files, solution, store
from shutbox.engine.game_files import GameFile
from shutbox.engine.graph import Graph
from shutbox.engine.library import Library
from shutbox.errors import TableError, TablesNotBuiltError
from shutbox.game.aims import SHUT_THE_BOX
from shutbox.game.catalogue import game_called
from tests.support.helpers import at, refusal, run_main
from tests.support.large import LARGE, THE_300, every_game_large
from tests.support.samples import as_sent, careless_turn, games, random_position, roll
from tests.support.servers import BIN, clean_environment, shutbox_serve, succeed, wait_until
from tests.support.sweeps import keeping

SMALL = "8-low_total-any-sum-4d3"


def called(name):
    return game_called(name.replace("-", "_"))


def write(folder, name):
    tables = Table.of([called(name)])
    for table in tables:
        table.write(folder)
    return tables


def flip(path, offset):
    content = bytearray(path.read_bytes())
    content[offset] ^= 1
    path.write_bytes(content)


@pytest.fixture
def no_solving():
    with mock.patch.object(solution, "solve", side_effect=AssertionError("It was solved.")):
        yield


@pytest.fixture
def one_process(monkeypatch):
    monkeypatch.setattr("precompute.processes.run", lambda work, todo, *_: [*map(work, todo)])


@pytest.fixture(scope="module")
def large_client(large_tables):
    return make_app(Library(large_tables).preload()).test_client()


# One solver


@keeping(8)
@games(40, largest=8)
def test_streamed_layers_give_the_table_that_kept_ones_do(game, chance):
    graph = Graph(called(game.id))
    for _, aim in Table.of([graph.game]):
        merits, policy = solution.merits_and_policy(graph, aim)
        with every_game_large(), mock.patch.object(Graph, "layers", None):
            streamed, dice = solution.merits_and_policy(graph, aim)
        assert streamed.tolist() == merits.tolist()
        assert dice.dice_count.tolist() == policy.dice_count.tolist()


@keeping(8)
@games(40, largest=8)
def test_a_look_up_gives_the_answers_of_the_solved_game(box, tmp_path, game, chance):
    questions = [("variant", {"variant": game.id})]
    for objective, tiles in itertools.product(
        ["shut", "score"], [game.full, (), *(random_position(chance, game) for _ in range(3))]
    ):
        asked = {**at(game, tiles), "objective": objective}
        dice = roll(chance, game, game.dice_counts(tiles)[0])
        questions += [
            ("odds", asked),
            ("score_distribution", asked),
            ("best_move", {**asked, "dice": dice, "explain": True}),
            ("review", {**asked, "steps": as_sent(game, careless_turn(chance, game, tiles))}),
        ]

    def answers(box):
        return [getattr(box, name)(**asked, exact=True) for name, asked in questions]

    solved = answers(box)
    with every_game_large():
        for table in write(tmp_path, game.id):
            verify.check(tmp_path, table)
        assert answers(shutbox.Tablebase(tmp_path)) == solved


def test_a_small_games_file_serves_every_question_with_no_solve(box, tmp_path, request):
    def answers(box):
        aims = [{"variant": SMALL, "objective": aim} for aim in ("shut", "score")]
        hints = [{**aim, "open": "all", "roll": 7} for aim in aims]
        return [box.table(**aim, exact=True) for aim in aims], box.best_moves(hints)

    solved = answers(box)
    write(tmp_path, SMALL)
    request.getfixturevalue("no_solving")
    assert answers(shutbox.Tablebase(tmp_path)) == solved


def test_a_solution_that_overflows_the_memory_is_still_solved_once(monkeypatch):
    monkeypatch.setattr("shutbox.engine.library.MEMORY_BYTES", 1000)
    library = Library()
    assert library.solo(called(SMALL), SHUT_THE_BOX) is library.solo(called(SMALL), SHUT_THE_BOX)


# Figures, from a solver in floats that shares no code with ours


def check_figures(box, variant, chance, score):
    found = box.variant(variant=variant)
    assert found["best_shut_probability"] == pytest.approx(chance, rel=1e-9)
    assert found["lowest_expected_score"] == pytest.approx(score, abs=1e-10)


def test_six_dice(box):
    check_figures(box, "12-high_shut-any-sum-6d6", 0.2371166639, 3.8540525689)


def test_sixteen_tiles_with_four_dice(large_tables):
    check_figures(shutbox.Tablebase(large_tables), LARGE, 0.09251381472, 17.9990283022)


@pytest.mark.exhaustive
def test_eighteen_tiles_with_three_dice(tmp_path):
    variant = "18-high_shut-any-sum-3d6"
    for flags in ([], ["--verify"]):
        succeed(BIN / "shutbox-precompute", "--variant", variant, "--tables", tmp_path, *flags)
    check_figures(shutbox.Tablebase(tmp_path), variant, 6.403444533e-05, 79.7149801591)


@pytest.mark.exhaustive
def test_seventeen_tiles_have_masks_past_sixteen_bits(box):
    """With one die and one tile a throw, n open tiles are shut with the chance n! / 17 ** n."""
    game = {"variant": "17-high_shut-thai-sum-1d17"}
    assert box.odds(**game, open=[1, 16, 17])["shut_probability"] == 6 / 17**3
    assert box.bot(**game, open="all", roll=17, skill=100)["choices"][0]["tiles"] == (17,)
    assert box.round(**game, open=[17], roll=17, players=2)["best"]["win_probability"] == 1
    table = box.table(**game)
    assert table["positions"][1 << 16]["best_moves"] == {"17": (17,)}
    assert box.evaluate(**game, positions=table["positions"])["mistakes"] == []


# What can be asked


def test_a_look_up_makes_no_array_by_place(large_tables, no_solving):
    box, asked = shutbox.Tablebase(large_tables), {"variant": LARGE, "open": "all"}
    positions = mock.patch("shutbox.game.game._positions", side_effect=AssertionError)
    tracemalloc.start()
    try:
        with positions:
            assert box.best_move(**asked, roll=14, explain=True)["best"]["tiles"] == (14,)
            assert box.score_distribution(**asked)["distribution"][0]["score"] == 0
            assert box.odds(**asked)["best_dice_count"] == 4
        assert tracemalloc.get_traced_memory()[1] < Table(called(LARGE), SHUT_THE_BOX).disk_bytes
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "path",
    [
        "/best-move?open=all&roll=9&target=5&variant={}",
        "/odds?open=all&payouts=0:1&variant={}",
        "/score-distribution?open=1-13&variant={}",
        "/score-distribution?open=1&strategy=fewest_tiles&variant={}",
        "/strategies?open=1&variant={}",
        "/bot?open=1&skill=50&variant={}",
        "/contests/round?open=1&players=2&variant={}",
        "/variants/{}/table.csv",
    ],
)
def test_a_question_that_needs_a_sweep_is_told_what_can_be_asked(large_client, path):
    response = large_client.get(path.format(LARGE))
    assert "you can ask for best moves, odds" in refusal(response, 422)
    assert response.json["errors"][0]["code"] == "too_large"


def test_without_its_tables_a_large_game_gives_the_command(client, get, no_solving):
    asked = {"variant": THE_300, "open": "all", "roll": 24}
    command = f"shutbox-precompute --variant {THE_300}"
    assert refusal(client.get("/best-move", query_string=asked), 422).endswith(command)
    assert len(get("/legal-moves", **asked)["moves"]) == 122  # the ways to split 24 into unequals
    lacking, usual = client.post(
        "/best-moves", json={"queries": [asked, {"open": [1], "roll": 1}]}
    ).json["results"]
    assert lacking["error"]["detail"].endswith(command)
    assert usual["best"]["tiles"] == [1]


def test_a_game_past_the_limit_is_refused_by_the_server_and_the_precompute(client, capfd, tmp_path):
    variant = "24-high_shut-any-sum-6d6"
    assert "2,500,000,000" in refusal(client.get(f"/variants/{variant}"), 422)
    assert run_main(precompute.cli.main, "--variant", variant, "--tables", tmp_path) == 2
    assert "2,500,000,000" in capfd.readouterr().err


def test_a_server_sees_new_tables_after_a_reload(spare_folder, large_tables):
    with shutbox_serve(spare_folder) as server:
        for path in game_files.found_in(large_tables).values():
            shutil.copy(path, spare_folder)
        assert server.request(f"/variants/{LARGE}").status == 422
        server.process.send_signal(signal.SIGHUP)
        wait_until(lambda: server.request(f"/variants/{LARGE}").status == 200)


# Faults


@pytest.mark.parametrize("offset", [3, 30, -1, -2000])
@pytest.mark.usefixtures("one_process")
def test_damage_is_refused_and_built_again(tmp_path, offset):
    shutting, scoring = tables = write(tmp_path, SMALL)
    sound, untouched = shutting.path(tmp_path).read_bytes(), scoring.path(tmp_path).stat()
    flip(shutting.path(tmp_path), offset)
    with pytest.raises(TableError, match=f"damaged.* --variant {SMALL} --if-needed"):
        shutbox.Tablebase(tmp_path).odds(variant=SMALL, open="all")
    build.build(tmp_path, tables, only_if_needed=True, at_once=1)
    assert shutting.path(tmp_path).read_bytes() == sound
    assert scoring.path(tmp_path).stat().st_ino == untouched.st_ino


def test_a_damaged_record_of_a_large_game_is_never_an_answer(tmp_path, caplog):
    with every_game_large():
        shutting, _ = write(tmp_path, SMALL)
        flip(shutting.path(tmp_path), -10)  # in the full board's figures
        client = make_app(Library(tmp_path)).test_client()
        detail = refusal(client.get(f"/odds?variant={SMALL}&open=all"), 500)
        assert client.get(f"/odds?variant={SMALL}&open=all&objective=score").status_code == 200
    assert "damaged" in detail
    assert str(tmp_path) not in detail
    assert f"--variant {SMALL} --if-needed" in caplog.text


def test_a_damaged_file_hides_no_sound_one_from_a_reload(tmp_path):
    write(tmp_path, "2-never-any-sum")
    library = Library(tmp_path)
    damaged, sound = write(tmp_path, SMALL)
    flip(damaged.path(tmp_path), 3)
    with pytest.raises(TableError, match="damaged"):
        library.read_game_files()
    assert (library.needs_solving(*damaged), library.needs_solving(*sound)) == (True, False)


def test_a_file_that_is_cut_short_or_is_another_games_is_refused(tmp_path):
    shutting, scoring = write(tmp_path, SMALL)
    with pytest.raises(TableError, match="another game or aim"):
        GameFile(scoring.path(tmp_path), *shutting)
    shutting.path(tmp_path).write_bytes(shutting.path(tmp_path).read_bytes()[:-1])
    with pytest.raises(TableError, match="right length"):
        GameFile(shutting.path(tmp_path), *shutting)


@pytest.mark.parametrize("is_large", [False, True])
def test_verify_finds_a_wrong_figure_that_has_a_right_checksum(tmp_path, monkeypatch, is_large):
    right = solution.merits_and_policy

    def wrong(graph, aim):
        merits, policy = right(graph, aim)
        merits[5] += 1
        return merits, policy

    monkeypatch.setattr(solution, "merits_and_policy", wrong)
    monkeypatch.setattr("shutbox.game.game.MAX_SIZE", 0 if is_large else 10**6)
    shutting, _ = write(tmp_path, SMALL)
    with pytest.raises(TableError, match="does not follow from its successors"):
        verify.check(tmp_path, shutting)


@pytest.mark.parametrize(
    ("variant", "free", "says"),
    [
        (THE_300, 10**9, "need 2.9 GB of disk, which is 1.9 GB more than"),
        ("13-high_shut-any-sum-3d6", 1_350_000, "need 1.4 MB of disk, which is 0.1 MB more than"),
    ],
)
def test_a_build_with_too_little_disk_does_not_start(tmp_path, capfd, variant, free, says):
    with mock.patch.object(shutil, "disk_usage", return_value=mock.Mock(free=free)):
        assert run_main(precompute.cli.main, "--variant", variant, "--tables", tmp_path) == 1
    assert says in capfd.readouterr().err


@pytest.mark.usefixtures("one_process")
def test_a_build_that_fits_a_small_disk_is_made(tmp_path):
    tables = Table.of([called("13-high_shut-any-sum-3d6")])
    with mock.patch.object(shutil, "disk_usage", return_value=mock.Mock(free=2 << 20)):
        build.build(tmp_path, tables, only_if_needed=False, at_once=1)
    assert sum(table.path(tmp_path).stat().st_size for table in tables) < 2 << 20


def test_a_file_that_cannot_be_mapped_is_blamed_on_memory(tmp_path):
    shutting, _ = write(tmp_path, SMALL)
    with (
        mock.patch("mmap.mmap", side_effect=OSError(errno.ENOMEM, "Cannot allocate memory")),
        pytest.raises(TableError, match="Check the limit on memory"),
    ):
        GameFile(shutting.path(tmp_path), *shutting)


@pytest.mark.parametrize("is_large", [False, True])
@pytest.mark.parametrize("change", [1, -1], ids=["upgrade", "rollback"])
@pytest.mark.usefixtures("one_process")
def test_a_file_of_another_format_counts_as_missing(tmp_path, monkeypatch, capfd, is_large, change):
    monkeypatch.setattr("shutbox.game.game.MAX_SIZE", 0 if is_large else 10**6)
    write(tmp_path, "2-never-any-sum")
    running = Library(tmp_path)
    tables = write(tmp_path, SMALL)
    monkeypatch.setattr(store, "FORMAT_VERSION", store.FORMAT_VERSION + change)
    with pytest.raises(TablesNotBuiltError):
        shutbox.Tablebase(tmp_path)

    current = write(tmp_path, "2-never-any-sum")
    assert [*game_files.found_in(tmp_path)] == current
    running.read_game_files()
    for library in (running, Library(tmp_path), Library(tmp_path).preload()):
        assert library.needs_solving(*tables[0]) != is_large
        with mock.patch.object(GameFile, "solo", side_effect=AssertionError("It was read.")):
            reply = make_app(library).test_client().get(f"/odds?variant={SMALL}&open=all")
        assert reply.status_code == (422 if is_large else 200)

    cure = f"Run: shutbox-precompute --variant {SMALL} --if-needed --tables {tmp_path}"
    for flags in ([], ["--variant", SMALL]):
        assert run_main(precompute.cli.main, "--verify", "--tables", tmp_path, *flags) == 1
        assert f"is not of format {store.FORMAT_VERSION}. {cure}\n" in capfd.readouterr().err
    build.build(tmp_path, tables, only_if_needed=True, at_once=1)
    verify.verify(tmp_path, tables, at_once=1)


def test_a_bare_if_needed_rebuilds_a_games_outdated_files(spare_folder):
    with mock.patch.object(game_files, "_layout", return_value=0):
        for table in (tables := Table.of([game_called(SMALL.replace("-", "_"))])):
            table.write(spare_folder)
    assert not game_files.found_in(spare_folder)
    succeed(BIN / "shutbox-precompute", "--if-needed", "--tables", spare_folder)
    assert [*game_files.found_in(spare_folder)] == tables


def test_a_build_that_fills_the_disk_leaves_the_old_files(tmp_path):
    write(tmp_path, SMALL)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    command = f"ulimit -f 8; {BIN}/shutbox-precompute --variant {SMALL} --tables {tmp_path}"
    result = subprocess.run(["sh", "-c", command], capture_output=True, text=True)
    assert result.returncode == 1
    assert f"Cannot write tables in {tmp_path}: File too large" in result.stderr
    assert {path: path.read_bytes() for path in tmp_path.glob("*[!k]")} == before  # but the lock


def test_an_interrupted_build_says_so_and_leaves_nothing(tmp_path):
    script = "import signal, precompute.cli as c; signal.signal(2, signal.default_int_handler)"
    command = [BIN / "python", "-c", f"{script}; c.main()", "--variant", "22-never-any-sum-4d6"]
    with subprocess.Popen(
        [*command, "--tables", tmp_path], stderr=subprocess.PIPE, text=True, env=clean_environment()
    ) as process:
        assert "MB of disk" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert "Interrupted" in process.stderr.read()
    assert process.returncode == 130
    assert [path.name for path in tmp_path.iterdir()] in ([], [".shutbox.lock"])


def test_progress_gives_the_time_left(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(building, "_SECONDS_BETWEEN_LINES", 0)
    write(tmp_path, SMALL)
    assert capsys.readouterr().err.splitlines()[-1] == f"{SMALL} score: 100%, about 00:00 left"


def test_a_rebuild_of_the_usual_tables_keeps_a_games_files(spare_folder):
    tables = write(spare_folder, SMALL)
    next(spare_folder.glob("solo-12-never-thai-count*")).unlink()
    succeed(BIN / "shutbox-precompute", "--if-needed", "--tables", spare_folder)
    assert Table.named_in(spare_folder) == tables
