"""What a route gives: a body, and the headers that are its own."""

from typing import Literal, NamedTuple, Self, TypeAlias

from shutbox import formats

Headers: TypeAlias = list[tuple[str, str]]

JSON = "application/json"
CSV = "text/csv; charset=utf-8"
NPZ = "application/octet-stream"
CORS = {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "ETag"}


class Content(NamedTuple):
    body: bytes
    headers: Headers

    @classmethod
    def of(cls, body: bytes, media_type: str) -> Self:
        return cls(body, [("Content-Type", media_type)])

    def with_header(self, name: str, value: str) -> Self:
        return self._replace(headers=[*self.headers, (name, value)])

    def cached(self, how: Literal["no-cache", "no-store"]) -> Self:
        """With `no-cache` a cache may keep it, but must ask with its ETag before each use."""
        return self.with_header("Cache-Control", how)


def as_json(answer: object) -> Content:
    return Content.of(formats.json(answer), JSON)
