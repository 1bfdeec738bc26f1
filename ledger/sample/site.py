"""The sample's invented web sites, served on loopback."""

import os
import re
import threading
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler
from importlib.resources import files
from socketserver import ThreadingTCPServer
from string import Template
from typing import Self

# Each path, with its file in resources and its age in days.
PAGES = {
    "/kitchen/best-kettles": ("kettles", 3),
    "/audio/best-headphones": ("headphones", 12),
    "/home/best-robot-vacuums": ("vacuums", 6),
    "/juniper/best-speech-to-text": ("transcription", 21),
    "/kitchen/descaling": ("descaling", 40),
    "/kitchen/best-toasters": ("toasters", 0),
}
BARRED_BY_ROBOTS = "/audio/members/best-speakers"
_ROBOTS = "User-agent: *\nDisallow: /*/members/\n"


class SampleSite(ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = os.name == "posix"  # to get the same port back at once; on Windows it would share one

    def __init__(self, written_on: date, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.written_on = written_on
        self.origin = f"http://127.0.0.1:{self.server_address[1]}"

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    def handle_error(self, *_: object) -> None:
        """A client that hangs up is no news."""

    def page(self, path: str) -> str:
        name, age = PAGES[path]
        body = _template(name).substitute(date=self.written_on - timedelta(days=age))
        title = re.findall("<h1>(.*?)</h1>", body)[0]
        return _template("frame").substitute(title=title, body=body)


class _Handler(BaseHTTPRequestHandler):
    server: SampleSite

    def do_GET(self) -> None:
        if self.path == "/robots.txt":
            self._send(_ROBOTS, "text/plain")
        elif self.path in PAGES:
            self._send(self.server.page(self.path), "text/html")
        else:
            self.send_error(404)

    def log_message(self, *_: object) -> None:
        """The terminal is the command's."""

    def _send(self, text: str, content_type: str) -> None:
        content = text.encode()
        self.send_response(200)
        self.send_header("Content-Type", f"{content_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)


def _template(name: str) -> Template:
    return Template(files("resources").joinpath(f"sample/pages/{name}.html").read_text(encoding="utf-8"))
