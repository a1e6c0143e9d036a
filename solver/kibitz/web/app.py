"""The routes, and the limits that every request meets."""

import json
import mimetypes
from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

import kibitz
from kibitz.api.requests import ask, commands, error_answer, routed
from kibitz.command import Route
from kibitz.search.query import core_count
from kibitz.web.books import BOOK_QUESTIONS
from kibitz.web.contents import CONTENTS, POLICY, STATIC, page_contents, page_folders
from kibitz.web.lanes import Lane, OverloadedError
from kibitz.web.openapi import operation_for
from kibitz.web.questions import MAX_SECONDS, page_answer, page_questions
from kibitz_models.errors import KibitzError, unknown
from kibitz_models.files import decode, parse_json
from kibitz_models.schema import Json, in_lower_case

MAX_BODY_BYTES = 1_000_000
QUEUE_PLACES = 32
# On Windows the registry may give these other types, and a browser then refuses the files.
_FILE_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".html": "text/html"}
_HEADERS = [
    (b"content-security-policy", f"{POLICY}; frame-ancestors 'none'".encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cache-control", b"no-cache"),
]
Answering = Callable[[Json], tuple[Callable[[], Json], bool]]  # From a request: its work, and whether that is quick.


class _TooLargeError(KibitzError):
    def __init__(self) -> None:
        super().__init__("request", f"the body is over the limit of {MAX_BODY_BYTES // 10**6} MB")


def _with_headers(app: ASGIApp) -> ASGIApp:
    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", []), *_HEADERS]
            await send(message)

        await app(scope, receive, sending)

    return wrapped


def _reply(answer: Json, status: int | None = None, headers: Mapping[str, str] | None = None) -> Response:
    return Response(json.dumps(answer), status or (400 if "error" in answer else 200), headers, "application/json")


async def _fields_of(request: Request) -> Json:
    stated = request.headers.get("content-length", "")
    if stated.isdecimal() and int(stated[:12]) > MAX_BODY_BYTES:
        raise _TooLargeError
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise _TooLargeError
    fields = parse_json(decode(bytes(body), "request"), "request")
    if not isinstance(fields, dict):
        raise KibitzError("request", "should be a JSON object")
    return dict(in_lower_case(fields))


def _api_work(name: str, fields: Json) -> tuple[Callable[[], Json], bool]:
    if str(fields.get("command", name)).casefold() != name:
        raise KibitzError("command", f"should be left out, or be {name} as in the address")
    request = fields | {"command": name}
    route, _ = routed(request)
    return partial(ask, request), route.is_quick(fields)


def _page_work(route: Route, fields: Json) -> tuple[Callable[[], Json], bool]:
    return partial(page_answer, route, fields), route.is_quick(fields)


class _Answerer:
    def __init__(self, max_seconds: float, places: int) -> None:
        self._max_seconds = max_seconds
        self.searches = Lane(core_count(), places, max_seconds, gives_way=True)
        self.quick = Lane(2, 4 * places, max_seconds)

    def endpoint(self, answering: Answering) -> Callable[[Request], Awaitable[Response]]:
        async def respond(request: Request) -> Response:
            echo: Json = {}
            try:
                fields = await _fields_of(request)
                echo = {"id": fields["id"]} if "id" in fields else {}
                if isinstance(seconds := fields.get("seconds"), int | float) and seconds > self._max_seconds:
                    raise KibitzError("seconds", f"is over this server's limit of {self._max_seconds:g} seconds")
                work, is_quick = answering(fields)
                # Quick work has a lane of its own, so that the page never waits behind a search.
                lane = self.quick if is_quick else self.searches
                return _reply(await lane.run(work, request.receive) or {})
            except KibitzError as error:
                return _reply(echo | error_answer(error), 413 if isinstance(error, _TooLargeError) else 400)
            except OverloadedError:
                busy = KibitzError("request", "the server is busy: try again in a moment")
                return _reply(echo | error_answer(busy), 503, {"Retry-After": "2"})
            except ClientDisconnect:
                return _reply({}, 400)

        return respond


async def _no_such_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    name = request.url.path.removeprefix("/api/")
    if request.url.path.startswith("/api/") and error.status_code == 404:
        return _reply(error_answer(KibitzError("command", unknown("command", name, commands()))), 404)
    return _reply(error_answer(KibitzError("request", error.detail)), error.status_code, error.headers)


def create_app(max_seconds: float = MAX_SECONDS, places: int = QUEUE_PLACES) -> FastAPI:
    for suffix, file_type in _FILE_TYPES.items():
        mimetypes.add_type(file_type, suffix)
    # The usual docs pages load scripts from the internet, so ours is among the static files.
    app = FastAPI(
        title="Kibitz",
        version=kibitz.__version__,
        docs_url=None,
        redoc_url=None,
        middleware=[Middleware(_with_headers)],
    )
    app.state.answerer = answerer = _Answerer(max_seconds, places)
    app.add_exception_handler(HTTPException, _no_such_route)
    for name, routes in commands().items():
        app.post(f"/api/{name}", **operation_for(name, routes, max_seconds))(
            answerer.endpoint(partial(_api_work, name))
        )
    for route in (*page_questions(), *BOOK_QUESTIONS):
        app.post(f"/page/{route.name}", include_in_schema=False)(answerer.endpoint(partial(_page_work, route)))
    app.get("/", include_in_schema=False)(lambda: FileResponse(STATIC / "index.html"))
    app.get("/docs", include_in_schema=False)(lambda: FileResponse(STATIC / "docs.html"))
    app.get(f"/{CONTENTS}", include_in_schema=False)(lambda: _reply(page_contents()))
    for address, folder in page_folders().items():
        app.mount(f"/{address}", StaticFiles(directory=folder))
    return app
