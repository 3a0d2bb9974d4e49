"""What each subcommand's help suggests trying. The tests run them all."""

_TURN = """{"steps": [{"roll": 7, "tiles": [3, 4]}]}"""

EXAMPLES = {
    "hint": [
        "hint 1,3,5,8 8",
        "hint all 5,3 --moves thai",
        "hint 1-6 7 --target 2",
        "hint all 8 --variant two_to_go",
        "hint 1,2 8 --back-open 3,6,8,9 --variant double_shutter",
    ],
    "best-move": ["best-move --mask 149 --dice 5,3 --objective score --exact"],
    "best-moves": [
        """best-moves --queries '[{"open": "all", "roll": 9}, {"open": [9], "roll": 8}]'"""
    ],
    "legal-moves": ["legal-moves --open all --dice 5,4 --operations add,multiply --selected 9"],
    "odds": ["odds --open 1-6", "odds --open all --payouts 0:10,1-4:2"],
    "score-distribution": ["score-distribution --open all --strategy fewest_tiles"],
    "strategies": [
        "strategies --open all",
        "strategies --open 1-7 --roll 11",
        "strategies --open all --payouts 0:7,1-4:2",
    ],
    "review": ["""review --open 1-6 --steps '[{"roll": 7, "tiles": [3, 4]}]'"""],
    "bot": [
        "bot --skill 50 --open all --roll 9 --seed 1",
        "bot --skill 0 --open all --distribution",
    ],
    "evaluate": [
        "evaluate --otherwise fewest_tiles --max-mistakes 5",
        "evaluate --variant classroom --otherwise highest_tile --dice-strategy most --distribution",
    ],
    "games": ["games", "games --json"],
    "variants": ["variants --board 9 --moves any --scoring sum"],
    "variant": ["variant --variant thai", "variant --board 10 --dice-set 2d8"],
    "table": [
        "table --variant classic --output table.json",
        "table --board 12 --format csv",
        "table --variant thai --ranked --explain --output table.json",
    ],
    "round": [
        "round --open 1-6 --roll 7 --scores 2",
        "round --open all --players 3 --distribution",
        "round --open all --ties earlier_seat --basis optimal",
    ],
    "match": [
        "match --open 1-6 --roll 7 --totals 20,14 --rounds-left 1",
        "match --open all --totals 0,0 --rounds-left 5 --skills 100,60",
    ],
    "knockout": ["knockout --open 1-6 --roll 7 --totals 12,10 --limit 15"],
    "series": ["series --open 1-6 --roll 7 --wins 0,1 --wins-needed 2"],
    "long-game": ["long-game --open 1-6 --roll 7 --role shutter"],
    "race": ["race --open 1-6 --rivals 1,2,5 --roll 7", "race --open all --rivals all --stuck out"],
    "duel": ["duel --open all --roll 9"],
    "high-rollers": ["high-rollers --open 1-6 --markers 1,0", "high-rollers --open all --dice 4,4"],
    "contest-review": [f"contest-review --contest round --scores 2 --open 1-6 --turns '[{_TURN}]'"],
}
