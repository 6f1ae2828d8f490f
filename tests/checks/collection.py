"""A tiny Esperanto dictionary, and a local stand-in for LibreOffice's collection."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from catdesk.checks.spelling import installing

AFFIXES = b"SET UTF-8\nTRY aeiou\nSFX S Y 1\nSFX S 0 j .\n"
WORDS = "2\nŝipo/S\nhaveno\n".encode()
CONFIGURATION = b"""<oor:component-data xmlns:oor="http://openoffice.org/2001/registry"><node>
<node><prop oor:name="Locations"><value>%origin%/hyph.dic</value></prop>
<prop oor:name="Format"><value>DICT_HYPH</value></prop>
<prop oor:name="Locales"><value>eo</value></prop></node>
<node><prop oor:name="Locations"><value>%origin%/d/vortoj.aff %origin%/d/vortoj.dic</value></prop>
<prop oor:name="Format"><value>DICT_SPELL</value></prop>
<prop oor:name="Locales"><value>eo</value></prop></node></node></oor:component-data>"""
EXTENSION = {"dictionaries.xcu": CONFIGURATION, "d/vortoj.aff": AFFIXES, "d/vortoj.dic": WORDS}
CATALAN = {
    "/ca/dictionaries.xcu": CONFIGURATION.replace(
        b"</node></node>",
        b"</node>"
        + b"".join(
            b"""<node><prop oor:name="Locations"><value>%%origin%%/%s.dic</value></prop>
        <prop oor:name="Format"><value>DICT_SPELL</value></prop>
        <prop oor:name="Locales"><value>%s</value></prop></node>"""
            % names
            for names in ((b"ca", b"ca-ES ca-AD"), (b"ca-valencia", b"ca-ES-valencia"))
        )
        + b"</node>",
    ),
    "/ca/dictionaries/ca.aff": AFFIXES,
    "/ca/dictionaries/ca.dic": b"1\naquest\n",
    "/ca/dictionaries/ca-valencia.aff": AFFIXES,
    "/ca/dictionaries/ca-valencia.dic": b"1\neste\n",
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        data = EXTENSION.get(self.path.removeprefix("/eo/")) or CATALAN.get(self.path)
        if data is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data[: len(data) - self.server.missing_bytes * (data is WORDS)])

    def log_message(self, *arguments):
        pass


@pytest.fixture(name="collection")
def serving(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.missing_bytes = 0
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(installing, "COLLECTION", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()
