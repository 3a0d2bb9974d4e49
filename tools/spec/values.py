"""Each kind of value as a JSON schema, and the names that some of them have in the spec."""

from typing import Any, TypeAlias

from shutbox.game import catalogue
from shutbox.game.custom import roster
from shutbox.game.dice import LARGEST_DICE, Operation
from shutbox.game.power_ups import KINDS, MAX_POWER_UPS
from shutbox.game.tiles import MAX_BOARD
from shutbox.inputs import contest_requests as contests
from shutbox.inputs import fields, payouts, requests, tile_fields
from shutbox.inputs.declaring import Objects, Queries
from shutbox.inputs.fields import WIDEST, Field
from shutbox.inputs.spelling import MAX_ITEMS

Node: TypeAlias = dict[str, Any]  # a mapping in the spec

# Null alone, as OpenAPI 3.0 has to spell it. Under a name, generators make an empty enum of it.
NULL: Node = {"type": "string", "nullable": True, "enum": [None]}

# Generated clients have a type for each of these names, so none may change.
NAMED: dict[str, Field[Any, Any]] = {
    "VariantId": requests.Rules.parameters()["variant"],
    "Board": requests.Rules.parameters()["board"],
    "OneDie": requests.Rules.parameters()["one_die"],
    "Moves": requests.Rules.parameters()["moves"],
    "Scoring": requests.Rules.parameters()["scoring"],
    "DiceSet": requests.Rules.parameters()["dice_set"],
    "Operation": fields.Choice(Operation),
    "PowerUp": tile_fields.SPENDS,
    "PowerUps": requests.Rules.parameters()["power_ups"],
    "VariantMoves": requests.Variants.parameters()["moves"],
    "VariantScoring": requests.Variants.parameters()["scoring"],
    "Roll": requests.Thrown.parameters()["roll"],
    "Dice": requests.Thrown.parameters()["dice"],
    "DiceCount": requests.Step.parameters()["dice_count"],
    "Objective": requests.Aimed.parameters()["objective"],
    "Score": requests.Aimed.parameters()["target"],
    "TableObjective": requests.Download.parameters()["objective"],
    "StrategyName": requests.ScoreDistribution.parameters()["strategy"],
    "RuleOfThumb": requests.Evaluate.parameters()["otherwise"],
    "DiceStrategy": requests.ByThumb.parameters()["dice_strategy"],
    "RoundShutBox": contests.Round.parameters()["shut_box"],
    "MatchShutBox": contests.Match.parameters()["shut_box"],
    "SeriesShutBox": contests.Series.parameters()["shut_box"],
    "Basis": contests.OnABasis.parameters()["basis"],
    "Ties": contests.Round.parameters()["ties"],
    "Out": contests.Knockout.parameters()["out"],
    "Role": contests.LongGame.parameters()["role"],
    "Stuck": contests.Race.parameters()["stuck"],
    "ContestName": contests.ContestReview.parameters()["contest"],
    "Format": fields.Choice(["json", "csv"]),
}


def ref(name: str, section: str = "schemas") -> Node:
    return {"$ref": f"#/components/{section}/{name}"}


def resolved(spec: Node, node: Node) -> Node:
    """What the node refers to, or itself."""
    if "$ref" not in node:
        return node
    _, _, section, name = node["$ref"].split("/")
    target: Node = spec["components"][section][name]
    return target


def json_body(spec: Node, path: str) -> Node:
    body: Node = spec["paths"][path]["post"]["requestBody"]["content"]["application/json"]
    return body


def schema(kind: Field[Any, Any], in_body: bool = False) -> Node:
    """By name, if it has one. Numbers share a name only if they share their bounds' declaration."""
    match kind:
        case tile_fields.Move():
            return ref("TileInput")
        case tile_fields.Row():
            return ref("RowInput" if in_body else "RowText")
        case tile_fields.TileList():
            return ref("TileText")
        case payouts.PrizeTable():
            return ref("PayoutsInput" if in_body else "PayoutsText")
        case fields.PowerUps(takes_all=True) if not in_body:
            return ref("HeldText")  # since clients leave an empty array out of a query
    shape = _shape(kind)
    for name, named in NAMED.items():
        if shape == _shape(named) and vars(kind).get("allowed") is vars(named).get("allowed"):
            return ref(name)
    return shape


def components() -> dict[str, Node]:
    """The schemas that `schema` refers to, less their descriptions."""
    tile, most = _whole(range(1, MAX_BOARD + 1)), payouts.MAX_PRIZE
    prize = {"type": "number", "format": "double", "minimum": -most, "maximum": most}
    entries = _entries()
    flags = _array({"type": "boolean"}, range(1, MAX_BOARD + 1))
    return {name: _shape(kind) for name, kind in NAMED.items()} | {
        "Tile": tile,
        "Tiles": _array(ref("Tile"), range(MAX_ITEMS + 1)),
        "TileText": _text(f"({_TILES})?"),
        "TileInput": {"oneOf": [entries, flags, ref("RowText"), ref("Tile")]},
        "RowText": _text(f"({_ROW})?"),
        "RowInput": {"oneOf": [entries, flags, ref("RowText"), ref("Tile")]},
        "HeldText": _text(f"(all|none|{_power_ups(',')})?"),
        "Payouts": {
            "type": "object",
            "minProperties": 1,
            "maxProperties": payouts.MAX_PRIZES,
            "additionalProperties": prize,
        },
        "PayoutsText": _text(f"{_PRIZE}(,{_PRIZE}){{0,{payouts.MAX_PRIZES - 1}}}"),
        "PayoutsInput": {"oneOf": [ref("Payouts"), ref("PayoutsText")]},
    }


def _shape(kind: Field[Any, Any]) -> Node:
    """Bounds that depend on the dice are at their widest."""
    match kind:
        case fields.Flag():
            return {"type": "boolean"}
        case fields.DiceSet():
            return _text(_DICE)
        case fields.Choice():
            return {"type": "string", "enum": [*kind.choices]}
        case fields.GameName():
            plain = "|".join([catalogue.id_pattern(), *catalogue.NAMED, *roster.USUAL])
            return _text(f"({plain})(-{_power_ups('_')})?")
        case fields.Whole():
            return _whole(WIDEST.allowed(kind.allowed))
        case fields.Probability():
            return {"type": "number", "format": "double", "minimum": 0, "maximum": 1}
        case fields.Numbers():
            item = (
                ref("Score")
                if kind.allowed == requests.SCORES
                else _whole(WIDEST.allowed(kind.allowed))
            )
            return _array(item, WIDEST.allowed(kind.lengths))
        case fields.Operations():
            return _array(ref("Operation"), range(1, MAX_ITEMS + 1))
        case fields.PowerUps():
            return _array(ref("PowerUp"), range(MAX_POWER_UPS + 1))
        case tile_fields.Rows():
            return _text(f"(({_ROW})(/({_ROW})){{0,{kind.most - 1}}})?")
        case tile_fields.SpendsByThrow():
            spends = _text(_KIND) | {"nullable": True}  # some clients refuse null in a map of enums
            return {"type": "object", "additionalProperties": spends}
        case tile_fields.MovesByThrow():
            return {"type": "object", "additionalProperties": _entries()}
        case Objects():
            return _array(ref(kind.item.__name__), kind.lengths)
        case Queries():
            return _array(ref("BestMoveQuery"), kind.lengths)
    raise NotImplementedError(f"Add a schema for {type(kind).__name__} here.")


def _entries() -> Node:
    """Tiles, or a row of numbers."""
    return _array(_whole(range(MAX_BOARD + 1)), range(MAX_ITEMS + 1))


def _whole(allowed: range) -> Node:
    width = {"format": "int64"} if allowed[-1] >= 2**31 else {}
    return {"type": "integer", **width, "minimum": allowed[0], "maximum": allowed[-1]}


def _array(item: Node, lengths: range) -> Node:
    least = {"minItems": lengths[0]} if lengths[0] else {}
    return {"type": "array", **least, "maxItems": lengths[-1], "items": item}


def _text(pattern: str) -> Node:
    return {"type": "string", "pattern": f"^{pattern}$"}


def _power_ups(separator: str) -> str:
    return f"{_KIND}({separator}{_KIND}){{0,{MAX_POWER_UPS - 1}}}"


def _up_to(most: int, least: int = 1) -> str:
    """A pattern for the whole numbers in a range that starts below 10."""
    tens, units = divmod(most, 10)
    if not tens:
        return f"[{least}-{most}]"
    whole_tens = f"{_up_to(tens - 1)}[0-9]|" if tens > 1 else ""
    return f"({tens}[0-{units}]|{whole_tens}[{least}-9])"


_SPAN = f"{_up_to(MAX_BOARD)}(-{_up_to(MAX_BOARD)})?"
_TILES = f"all|none|{_SPAN}([,; ] ?{_SPAN}){{0,{MAX_ITEMS - 1}}},?"
_ROW = "|".join(
    [_TILES]
    + [f"{each}(,{each}){{0,{MAX_BOARD - 1}}}" for each in (_up_to(MAX_BOARD, 0), "(true|false)")]
)
_KIND = f"({'|'.join(KINDS)})"
_DICE = f"{_up_to(LARGEST_DICE.number)}d{_up_to(LARGEST_DICE.sides, 2)}"
_SCORE = f"(0|[1-9][0-9]{{0,{len(str(catalogue.MAX_SCORE)) - 1}}})"
_DIGITS = len(str(payouts.MAX_PRIZE))
_PRIZE = rf"{_SCORE}(-{_SCORE})?:-?[0-9]{{1,{_DIGITS}}}(\.[0-9]{{1,{payouts.DECIMALS}}})?"
