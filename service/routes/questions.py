"""A route for every question. Most answers go out as they are, in JSON."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TypeVar
from urllib.parse import quote

from flask import request

from service.http import replies, rooms
from service.http.rendering import CSV, JSON, NPZ, Content, as_json
from service.http.site import Site
from service.routes.binding import bind
from shutbox import formats, questions
from shutbox.answering import downloads
from shutbox.engine.library import Library
from shutbox.inputs import requests
from shutbox.inputs.declaring import Request
from shutbox.inputs.fields import Choice
from shutbox.questions import Answer, Asked, Question

AnyDownload = TypeVar("AnyDownload", bound=requests.Download)


class _Formatted(Request):
    format = Choice(["json", "csv"], about="If it is left out, json, unless Accept asks for CSV.")


class _ScoreDistribution(requests.ScoreDistribution, _Formatted):
    pass


class _Variants(requests.Variants, _Formatted):
    pass


def register(site: Site, library: Library) -> None:
    def plain(question: Question[Asked, Answer], asked: Asked) -> Content:
        return as_json(question.answer(library, asked))

    def best_moves(asked: requests.BestMoves) -> Content:
        rooms.check_before_large_answer()
        return Content.of(formats.batch(questions.BEST_MOVES.answer(library, asked)), JSON)

    def score_distribution(asked: _ScoreDistribution) -> Content:
        answer = questions.SCORE_DISTRIBUTION.answer(library, asked)
        return _json_or_csv(asked, answer, answer["distribution"])

    def variants(asked: _Variants) -> Content:
        answer = questions.VARIANTS.answer(library, asked)
        return _json_or_csv(asked, answer, answer["variants"])

    def variant(asked: requests.OneVariant) -> Content:
        answer = questions.VARIANT.answer(library, asked)
        return Content.of(formats.variant(answer, quote(request.script_root)), JSON)

    def download(
        ending: str,
        kind: type[AnyDownload],
        write: Callable[[Library, AnyDownload], bytes],
        media_type: str,
    ) -> None:
        def respond(asked: AnyDownload) -> Content:
            rooms.check_before_large_answer()
            name = downloads.file_name(asked, ending)
            return (
                Content.of(write(library, asked), media_type)
                .with_header("Content-Disposition", f'attachment; filename="{name}"')
                .with_header("Access-Control-Expose-Headers", "ETag, Content-Disposition")
            )

        bind(site, f"GET /variants/{{id}}/table.{ending}", kind, respond)

    bind(site, questions.BEST_MOVES.route, requests.BestMoves, best_moves)
    bind(site, questions.SCORE_DISTRIBUTION.route, _ScoreDistribution, score_distribution)
    bind(site, questions.VARIANTS.route, _Variants, variants)
    bind(site, questions.VARIANT.route, requests.OneVariant, variant)
    download("json", requests.VariantTable, downloads.as_json, JSON)
    download("csv", requests.Download, downloads.as_csv, CSV)
    download("npz", requests.Download, downloads.as_npz, NPZ)
    for question in questions.ALL:
        if question.route.split()[1] not in site.app.view_functions:
            bind(site, question.route, question.request, partial(plain, question))


def _json_or_csv(
    asked: _Formatted, answer: object, records: Iterable[Mapping[str, object]]
) -> Content:
    accept = request.environ.get("HTTP_ACCEPT", "")
    is_csv = asked.format == "csv" if asked.format else replies.prefers_csv(accept)
    content = Content.of(formats.records_as_csv(records), CSV) if is_csv else as_json(answer)
    return content if asked.format else content.with_header("Vary", "Accept")
