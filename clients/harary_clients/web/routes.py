"""The HTTP side of the server: the page's files, a QR code, and a finished puzzle's state graph."""

import asyncio
import hashlib
import io
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from typing import TypeVar
from urllib.parse import parse_qs

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from harary_clients.web.standalone import STATIC
from harary_engine import Game, HararyError

# Not `mimetypes`: it reads the Windows registry, which may call a module plain text.
CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
}
# Safari before 15.4 does not count a websocket to the same host as 'self'.
PAGE_POLICY = "default-src 'self'; connect-src 'self' ws: wss:; frame-ancestors 'none'"
LONGEST_QR_TEXT = 300
GRAPH_PATH = "/graph/"

Subject = TypeVar("Subject")
Drawing = TypeVar("Drawing")


class Site:
    """Answers every HTTP request that is not the websocket."""

    def __init__(
        self,
        finished_game: Callable[[str], Awaitable[Game]],
        explorer: Callable[[Game], tuple[bytes, str]],
    ) -> None:
        """`finished_game` finds a match's game, or says in a `HararyError` why it is withheld.

        `explorer` gives the page of a game's state graph, and its content security policy.
        """
        self._finished_game, self._explorer = finished_game, explorer
        # One thread, so that a class that finishes together waits for a single drawing.
        self._drawing_thread = ThreadPoolExecutor(max_workers=1)
        # Paths are only ever looked up here, so no request can name a file outside the folder.
        self._files = {
            f"/{file.relative_to(STATIC).as_posix()}": (file.suffix, file.read_bytes())
            for file in STATIC.rglob("*")
            if file.suffix in CONTENT_TYPES
        }
        self._files["/"] = self._files["/index.html"]

    async def respond(self, request: Request) -> Response:
        path, _, query = request.path.partition("?")
        try:
            if path in self._files:
                return _file(request, *self._files[path])
            if path == "/qr.svg":
                return _response(HTTPStatus.OK, ".svg", await self._drawn(_qr_code, query))
            if path.startswith(GRAPH_PATH):
                game = await self._finished_game(path.removeprefix(GRAPH_PATH))
                return _response(HTTPStatus.OK, ".html", *await self._drawn(self._explorer, game))
        except HararyError as error:
            return _response(HTTPStatus.BAD_REQUEST, ".txt", f"{error}\n".encode())
        return _response(HTTPStatus.NOT_FOUND, ".txt", b"There is no such page; the game is at /\n")

    async def _drawn(self, draw: Callable[[Subject], Drawing], subject: Subject) -> Drawing:
        return await asyncio.get_running_loop().run_in_executor(self._drawing_thread, draw, subject)


def _file(request: Request, suffix: str, body: bytes) -> Response:
    tag = f'"{hashlib.sha256(body).hexdigest()[:16]}"'
    if tag in request.headers.get_all("If-None-Match"):
        return Response(304, "Not Modified", Headers(ETag=tag, Connection="close"))
    response = _response(HTTPStatus.OK, suffix, body)
    response.headers["ETag"] = tag
    return response


def _qr_code(query: str) -> bytes:
    import segno

    text = parse_qs(query).get("text", [""])[0]
    if not 0 < len(text.encode()) <= LONGEST_QR_TEXT:
        raise HararyError(f"a QR code needs ?text= with at most {LONGEST_QR_TEXT} bytes")
    picture = io.BytesIO()
    segno.make_qr(text).save(picture, kind="svg", omitsize=True, light="white")
    return picture.getvalue()


def _response(status: HTTPStatus, suffix: str, body: bytes, policy: str = PAGE_POLICY) -> Response:
    headers = {
        "Cache-Control": "no-cache",
        "Connection": "close",
        "Content-Length": str(len(body)),
        "Content-Security-Policy": policy,
        "Content-Type": CONTENT_TYPES[suffix],
        "X-Content-Type-Options": "nosniff",
    }
    return Response(status.value, status.phrase, Headers(headers), body)
