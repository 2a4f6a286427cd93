"""The server. It listens on 127.0.0.1, and obeys only its own page, whose address is a secret."""

import logging
import secrets
import socket
import threading
from collections.abc import Callable
from typing import Annotated, Any

import flask
from pydantic import Field, StrictStr
from werkzeug.exceptions import BadRequest, Conflict, Forbidden, HTTPException
from werkzeug.serving import make_server

from simcore.display.interface import Display
from simcore.display.language import Language
from simcore.game import Plain
from simcore.inputs.errors import InputError, whole_number
from simcore.inputs.schema import Schema
from simcore.play.talk import MAX_CHARACTERS
from tablesim.agents.base import Agent
from tablesim.analyst.moves import MAX_PARTS
from tablesim.play.live_game import LiveGame
from tablesim.play.web.game import ServedGame
from tablesim.play.web.words import SERVING, WORDS
from tablesim.viewer.frame import rendered

HOST = "127.0.0.1"
MAX_BYTES = 4096
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class _Request(Schema):
    version: StrictStr
    """Of the game that the page showed at the click."""
    actions: Annotated[list[StrictStr], Field(max_length=MAX_PARTS)] = []
    text: StrictStr = ""


_COMMANDS: dict[str, Callable[[ServedGame, _Request], Plain | None]] = {
    "move": lambda game, asked: game.move(asked.actions),
    "undo": lambda game, asked: game.undo(),
    "say": lambda game, asked: game.say(asked.text),
    "new": lambda game, asked: game.new_game(),
    "hint": lambda game, asked: game.hint(),
    "review": lambda game, asked: game.review(),
}
"""One that changes the game is answered with the new state."""


def app_for(game: ServedGame, token: str) -> flask.Flask:
    """Every path begins with the token. A cookie would also be sent to the other ports."""
    app, lock = flask.Flask(__name__, static_folder=None), threading.Lock()
    app.config.update(MAX_CONTENT_LENGTH=MAX_BYTES, TRUSTED_HOSTS=[HOST, "localhost"])
    app.before_request(lambda: _refuse_strangers(token))
    app.after_request(_with_headers)
    app.register_error_handler(HTTPException, lambda error: _error(error.description, error.code))
    app.register_error_handler(InputError, lambda error: _error(str(error), 400))
    page = _page(game.display, game.language)

    @app.get(f"/{token}/")
    def home() -> str:
        return page

    @app.get(f"/{token}/state")
    def state() -> Plain:
        with lock:
            return game.state(flask.request.args.get("have"))

    @app.post(f"/{token}/<any({', '.join(_COMMANDS)}):command>")
    def obey(command: str) -> Plain:
        asked = _read_request()
        with lock:
            if asked.version != game.version:
                raise Conflict("the game has moved on")
            return _COMMANDS[command](game, asked) or game.state(asked.version)

    return app


def _page(display: Display, language: Language) -> str:
    say = language.say
    return rendered(
        "play.html",
        display,
        language,
        {},
        __package__,
        WORDS,
        longest=MAX_CHARACTERS,
        turn=[*map(say, display.turn)],
        goals=[(say(display.role_names[role]), say(goal)) for role, goal in display.goals.items()],
    )


def _refuse_strangers(token: str) -> None:
    """Another site's page can send requests here. Only its link to our page is let through."""
    request = flask.request
    own = request.host_url.removesuffix("/")  # this refuses another host's name
    if not secrets.compare_digest(request.path.split("/")[1].encode(), token.encode()):
        raise Forbidden("open the whole address that tablesim play printed; it is new each time")
    is_foreign = request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none")
    is_link = (
        request.path.rstrip("/") == f"/{token}"
        and request.headers.get("Sec-Fetch-Dest") == "document"
    )
    if request.headers.get("Origin", own) != own or (is_foreign and not is_link):
        raise Forbidden("only the game's own page may ask")
    if (request.content_length or 0) > MAX_BYTES:
        flask.abort(413)


def _read_request() -> _Request:
    try:
        return _Request.parse(flask.request.get_json(), "the request")
    except RecursionError:
        raise BadRequest("the request is nested too deeply") from None


def _with_headers(response: flask.Response) -> flask.Response:
    response.headers.update(_HEADERS)
    return response


def _error(message: str, status: int) -> tuple[dict[str, Any], int]:
    return {"error": message}, status


def serve(live: LiveGame, adviser: Agent, language: Language, port: int) -> None:
    """Until Ctrl-C. The port 0 is any free one."""
    try:
        listener = socket.create_server((HOST, whole_number("--port", port, 0, 65535)))
    except OSError as error:
        raise InputError(f"cannot use the port {port}: {error.strerror}") from None
    with listener:
        game, token = ServedGame(live, adviser, language), secrets.token_urlsafe(16)
        logging.getLogger("werkzeug").setLevel(logging.WARNING)  # else it lists every request
        server = make_server(HOST, port, app_for(game, token), threaded=True, fd=listener.fileno())
        print(language.say(SERVING, address=f"http://{HOST}:{server.port}/{token}/"), flush=True)
        server.serve_forever()  # it returns at Ctrl-C
    print(game.live.parting_words(language))
    raise KeyboardInterrupt
