"""Starting the desk: a loopback socket, the address with its token, and the schedule."""

import logging
import os
import secrets
import socket
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

from waitress.server import create_server

from pbp.desk.app import MAX_UPLOAD, create_app
from pbp.desk.web.served_games import ServedGames
from pbp.errors import PbpError
from pbp.messages import Audience, _, system_language
from pbp.referee.running import Watcher

LOOPBACK = "127.0.0.1"
THREADS = 8


def serve(folders: list[Path], *, port: int, open_browser: bool) -> None:
    """Until Ctrl+C. Port 0 picks a free one."""
    served, token = ServedGames(folders), secrets.token_urlsafe(32)
    with _listener(port) as listener, Watcher(lambda report: None) as watcher, suppress(KeyboardInterrupt):
        port = listener.getsockname()[1]
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        server = create_server(
            create_app(served, token, port),
            sockets=[listener],
            threads=THREADS,
            # Above the desk's own limit, so that the refusal is a page in the GM's language.
            max_request_body_size=2 * MAX_UPLOAD,
        )
        address = f"http://{LOOPBACK}:{port}/?token={token}"
        for line in (
            _("The desk is at {address}", address=address),
            _("New games are kept in {folder}.", folder=served.home),
            _("Keep that address to yourself. Games run while this stays open; Ctrl+C stops."),
        ):
            print(Audience(system_language()).say(line), flush=True)
        served.keep_running(watcher.watch, watcher.forget)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run()


def _listener(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OverflowError:
        raise PbpError(
            _("{port} is not a port. Give one from 1024 to 65535, or leave --port out.", port=port)
        ) from None
    except OSError as error:
        raise PbpError(
            _("The desk cannot use port {port}: {reason}.", port=port, reason=os.strerror(error.errno or 0)),
            _("Give another, or leave --port out to get a free one."),
        ) from None
