"""A prize table is read as people write it, unless that could mean two things."""

import pytest

import shutbox


@pytest.mark.parametrize(
    "text",
    [
        "shut:$10, 1 to 4:-$2.50",
        "Shut box = 10 €; 1 TO 4 = -2.5 €",
        "1to4: £-2.5 SHUT: £ 10",
    ],
)
def test_words_and_a_currency_sign_are_read(box, text):
    assert box.odds(open="all", payouts=text)["payouts"] == {"0": 10, "1-4": -2.5}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0:1,000", "A comma starts the next score"),
        ("0:$1,000, 1-4:$2", "A comma starts the next score"),
        ("0:1,5€", "A comma starts the next score"),
        ("0:10, 5", "'5' has no prize"),
        ("0:€1.000", "may mean thousands"),
        ("0:$10, 1:€2", "the same currency"),
        ("0:1$0", "not '1\\$0'"),
        ("0:1 to 4:2", "not '1-4:2'"),
        ("win:7", "0 for a shut box"),
        ("1shut:7", "0 for a shut box"),
        ("shut:7, 0:1", "A score of 0 has two prizes"),
    ],
)
def test_a_refusal_names_its_cause(box, text, cause):
    with pytest.raises(shutbox.QuestionError, match=cause):
        box.odds(open="all", payouts=text)
