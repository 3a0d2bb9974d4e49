"""A policy as CSV is read however a spreadsheet saves it, or is refused with its line."""

import csv
import io
import re

import pytest

from service.http.parsing import MAX_CELLS
from shutbox import pacing
from shutbox.inputs import sheet
from tests.support.helpers import refusal
from tests.support.samples import named_games

GAME = "4-high_shut-any-sum"
QUERY = f"variant={GAME}&otherwise=most_tiles"


def post(client, body, query=QUERY):
    return client.post(f"/evaluate?{query}", data=body, content_type="text/csv; charset=utf-8")


def saved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def with_decimal_commas(rows):
    return [[cell.replace(".", ",") for cell in row] for row in rows]


def without_last_blanks(text):
    return re.sub(",+\r", "\r", text)


SAVED = {
    "as it came": saved,
    "byte-order mark": lambda rows: saved(rows, quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "LF": lambda rows: saved(rows, lineterminator="\n").rstrip(),
    "CR": lambda rows: saved(rows, lineterminator="\r"),
    "semicolons": lambda rows: saved(with_decimal_commas(rows), delimiter=";"),
    "quoted decimal commas": lambda rows: saved(with_decimal_commas(rows)),
    "tabs": lambda rows: saved(rows, delimiter="\t"),
    "capitals": lambda rows: saved([[f" {name.upper()} " for name in rows[0]], *rows[1:]]),
    "spaces": lambda rows: saved(rows, quoting=csv.QUOTE_ALL).replace(",", ", "),
    "empty rows": lambda rows: saved([[], rows[0], [" ", ""], *rows[1:], [""] * len(rows[0])]),
    "titles": lambda rows: "sep=;\n" + saved([["Open tiles, by me", ""], *rows], delimiter=";"),
    "an index": lambda rows: saved([index or "", *row] for index, row in enumerate(rows)),
    "empty columns": lambda rows: saved([*row, "", ""] for row in rows),
    "short rows": lambda rows: without_last_blanks(saved(rows)),
    "backwards": lambda rows: saved(row[::-1] for row in [rows[0], *rows[:0:-1]]),
    "notes": lambda rows: saved([*row, "_é;\n,"] for row in rows).encode("cp1252"),
}


@pytest.mark.parametrize("form", SAVED)
def test_an_edited_download_is_graded_as_its_json_is(client, get, form):
    rows = [*csv.reader(io.StringIO(client.get(f"/variants/{GAME}/table.csv").text))]
    table = get(f"/variants/{GAME}/table.json")
    rows[-1][rows[0].index("move_7")] = "1 2 4"
    table["positions"][-1]["best_moves"]["7"] = [1, 2, 4]
    graded = post(client, SAVED[form](rows)).json
    assert graded == client.post("/evaluate", json=table).json
    assert graded["mistake_count"] == 1


@pytest.mark.parametrize("name", [*named_games(), "unlucky_seven"])
def test_every_named_games_csv_can_be_sent_back(client, name):
    table = client.get(f"/variants/{name}/table.csv?objective=score").text
    graded = post(client, table, f"variant={name}&objective=score").json
    assert (graded["total_loss"], graded["mistake_count"]) == (0, 0)


def test_a_short_row_ends_in_empty_cells(client):
    table = client.get("/variants/thai/table.csv").text
    assert without_last_blanks(table) != table
    whole = post(client, table, "variant=thai").json
    assert post(client, without_last_blanks(table), "variant=thai").json == whole


def test_a_row_of_tiles_that_is_cut_off_has_none_open(client):
    body = "_,move_3,open,back_open\nshut\n,3,1 2 3,1 2 3"
    query = "variant=3-high_shut-any-sum-2rows&otherwise=most_tiles"
    response = post(client, body, query)
    assert response.status_code == 200
    assert response.json == post(client, body.replace("shut", "shut,,,"), query).json


@pytest.mark.parametrize(
    ("body", "status", "start"),
    [
        ("", 400, "Send CSV in UTF-8"),
        ("tiles,move_3\n1 2 3,3", 400, "Send CSV in UTF-8"),
        ("open,move_3\n1 2 3,3".encode("utf-16"), 400, "Send CSV in UTF-8"),
        ("1 2 3,3\nopen,move_3", 400, "Line 1: The header must come first"),
        ("\nopen,move_3, Move_3\n", 400, "Line 2: Columns 2 and 3 are both move_3"),
        ("open,move_3\n1 2 3,3,", 400, "Line 2: The header has 2 cells, but this row has 3"),
        ('open,_note\n1,"a\n2,b\n', 400, "Line 2: It cannot be read as CSV"),
        ("open,roll_3\n1 2 3,3", 400, "Line 2, column roll_3: There is no such field"),
        ("open,move_3,\n1,,\n1 3,,3", 400, "Line 3, column unnamed: 2: There is no such field"),
        (b"open,move_3\n1 2 3,1\xa02", 400, "Line 2, column move_3: Send tiles"),
        ('open,move_3,_\n\n1,,"a\nb"\n1 2 3,2,', 422, "Line 5, column move_3: With tiles 1,2,3"),
        ("open,move_3\n3,3\n,\n3,3", 422, "Line 4, column open: The position"),
        ("open,move_3" + "," * 999, 400, "Line 1: It has over 1,000 columns"),
        ("open,move_3\n" + "1,\n" * 131_073, 400, "Line 131074: Send at most 131,072 rows"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_fault_is_refused_with_its_line(client, body, status, start):
    assert refusal(post(client, body), status).startswith(f"body: {start}")


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("board=4", "variant"),
        (f"{QUERY}&positions=", "positions"),
        (f"{QUERY}&otherwise=fewest_tiles", "otherwise"),
        (f"{QUERY}&objectve=score", "objectve"),
    ],
)
def test_a_fault_in_the_query_is_named(client, query, name):
    assert refusal(post(client, "open,move_3\n3,3", query), 400).startswith(f"{name}:")


def test_only_evaluate_takes_csv_and_only_so_labelled(client):
    assert "text/csv" in refusal(client.post(f"/evaluate?{QUERY}", data="open,move_3"), 415)
    assert "csv" not in refusal(client.post("/review", data="a,b", content_type="text/csv"), 415)


def test_a_csv_has_a_bounded_number_of_cells(client):
    body = "open,move_3" + ("\r\n" + "," * 999) * (MAX_CELLS // 1000 - 1) + "\r\n" + "," * 998
    assert post(client, body).status_code == 200
    for mark in ",;\t\r\n":
        assert "700,000" in refusal(post(client, body + mark), 413)


def test_every_line_passes_a_checkpoint():
    def read():
        with sheet.as_parameters(b"open,move_3" + b"\n" * 100, {"variant": GAME}) as given:
            return [*given["positions"]]

    passed = []
    assert pacing.watched(read, passed.append) == []
    assert len(passed) >= 100
