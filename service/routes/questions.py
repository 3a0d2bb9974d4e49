"""A route for every question. Most answers go out as they are, in JSON."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar
from urllib.parse import quote

from flask import Flask, Response, request

from service.http import lane, replies
from service.http.rendering import CSV, JSON, as_json
from service.routes.binding import bind
from shutbox import formats, questions
from shutbox.answering import downloads
from shutbox.engine.library import Library
from shutbox.inputs import requests
from shutbox.inputs.declaring import Request, optional
from shutbox.inputs.fields import one_of
from shutbox.questions import Answer, Asked, Question

AnyDownload = TypeVar("AnyDownload", bound=requests.Download)


class _Formatted(Request):
    format = optional(
        one_of(["json", "csv"]), "If it is left out, json, unless Accept asks for CSV."
    )


class _ScoreDistribution(requests.ScoreDistribution, _Formatted):
    pass


class _Variants(requests.Variants, _Formatted):
    pass


def register(app: Flask, whole: Library) -> None:
    def library() -> Library:
        return whole if lane.is_inside() else whole.hurried

    def serve(question: Question[Asked, Answer]) -> None:
        bind(
            app,
            question.route,
            question.request,
            lambda asked: as_json(question.answer(library(), asked)),
        )

    def best_moves(asked: requests.BestMoves) -> Response:
        results = questions.BEST_MOVES.answer(library(), asked)
        return Response(formats.batch(results), content_type=JSON)

    def score_distribution(asked: _ScoreDistribution) -> Response:
        answer = questions.SCORE_DISTRIBUTION.answer(library(), asked)
        return _json_or_csv(asked, answer, answer["distribution"])

    def variants(asked: _Variants) -> Response:
        answer = questions.VARIANTS.answer(library(), asked)
        return _json_or_csv(asked, answer, answer["variants"])

    def variant(asked: requests.OneVariant) -> Response:
        answer = questions.VARIANT.answer(library(), asked)
        return Response(formats.variant(answer, quote(request.script_root)), content_type=JSON)

    def download(
        ending: str,
        kind: type[AnyDownload],
        write: Callable[[Library, AnyDownload], bytes],
        media_type: str,
    ) -> None:
        def respond(asked: AnyDownload) -> Response:
            response = Response(write(library(), asked), content_type=media_type)
            if media_type != JSON:
                name = downloads.file_name(asked, ending)
                response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
            return response

        bind(app, f"GET /variants/{{id}}/table.{ending}", kind, respond)

    bind(app, questions.BEST_MOVES.route, requests.BestMoves, best_moves)
    bind(app, questions.SCORE_DISTRIBUTION.route, _ScoreDistribution, score_distribution)
    bind(app, questions.VARIANTS.route, _Variants, variants)
    bind(app, questions.VARIANT.route, requests.OneVariant, variant)
    download("json", requests.VariantTable, downloads.as_json, JSON)
    download("csv", requests.Download, downloads.as_csv, CSV)
    download("npz", requests.Download, downloads.as_npz, "application/octet-stream")
    for question in questions.ALL:
        if question.route.split()[1] not in app.view_functions:
            serve(question)


def _json_or_csv(
    asked: _Formatted, answer: object, records: Iterable[Mapping[str, object]]
) -> Response:
    is_csv = (
        asked.format == "csv"
        if asked.format
        else replies.prefers_csv(request.environ.get("HTTP_ACCEPT", ""))
    )
    response = (
        Response(formats.records_as_csv(records), content_type=CSV) if is_csv else as_json(answer)
    )
    if not asked.format:
        response.headers["Vary"] = "Accept"
    return response
