"""A model hub on this machine, which can be made to fail."""

import hashlib
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Hub:
    models: dict[str, dict[str, bytes]] = field(default_factory=dict)
    status: int = 200
    fault: str | None = None
    """What happens to the weights: "cut" or "flipped"."""
    fetched: list[str] = field(default_factory=list)


@contextmanager
def serving(monkeypatch) -> Iterator[Hub]:
    hub = Hub()

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            name, _, file = self.path[1:].partition("/resolve/")
            self.file = file.partition("/")[2]
            data = hub.models.get(name, {}).get(self.file)
            self.send_response(404 if data is None and hub.status == 200 else hub.status)
            if data is None:
                known = name in hub.models
                self.send_header("X-Error-Code", "EntryNotFound" if known else "RepoNotFound")
            self.send_header("X-Repo-Commit", "0" * 40)
            self.send_header("ETag", hashlib.sha256(data or b"").hexdigest().join('""'))
            self.send_header("Content-Length", str(len(data or b"")))
            self.end_headers()
            return data or b""

        def do_GET(self):
            data = self.do_HEAD()
            hub.fetched.append(self.file)
            if hub.fault and self.file.startswith("model."):
                half = data[: len(data) // 2]
                data = half if hub.fault == "cut" else data[:-1] + bytes([data[-1] ^ 1])
            with suppress(ConnectionError):
                self.wfile.write(data)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield hub
        server.shutdown()
