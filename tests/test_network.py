"""Both kinds of download, behind proxies on this machine that refuse or misbehave."""

import os
import socket
import socketserver
import ssl
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from functools import partial

import huggingface_hub
import pytest

from catdesk.checks.spelling import installing
from catdesk.errors import CatdeskError
from catdesk.predict.models.download import download
from tests.checks.collection import serving  # noqa: F401
from tests.programs import program


@contextmanager
def listening(talk):
    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError):
                talk(self.request)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"127.0.0.1:{server.server_address[1]}"
        server.shutdown()


def answer(*replies):
    def talk(connection):
        for reply in replies:
            connection.recv(4096)
            connection.sendall(reply)

    return talk


@pytest.fixture(autouse=True)
def own_network(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("CATDESK_MODELS", str(tmp_path))
    monkeypatch.setattr(time, "sleep", lambda _: None)  # The hub library waits between retries.
    huggingface_hub.close_session()  # Its client has read the proxy once.
    yield
    huggingface_hub.close_session()


@pytest.fixture(params=["model", "dictionary"])
def failure(request, monkeypatch):
    def failure(server):
        monkeypatch.setenv("HF_ENDPOINT", server)
        monkeypatch.setattr(installing, "COLLECTION", server)
        fetch = partial(installing.download_dictionary, "eo")
        with pytest.raises(CatdeskError, match="could not be downloaded") as raised:
            download("acme/tiny") if request.param == "model" else fetch()
        return str(raised.value)

    return failure


WANTS_PASSWORD = b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n"


@pytest.mark.parametrize(
    ("proxy", "scheme", "replies", "advice"),
    [
        ("http", "https", [WANTS_PASSWORD], "http://NAME:PASSWORD@"),
        ("http", "http", [WANTS_PASSWORD], "http://NAME:PASSWORD@"),
        ("http", "https", [b"HTTP/1.1 403 No\r\n\r\n"], "proxy does not let it through"),
        ("http", "https", [b""], "through the proxy failed"),
        ("socks5", "https", [b"\5\2", b"\1\1"], "socks5://NAME:PASSWORD@"),
        ("socks5", "https", [b"\5\xff"], "socks5://NAME:PASSWORD@"),
        ("socks5", "https", [b"HTTP/1.1 400 What\r\n\r\n"], "SOCKS proxy does not let it"),
        ("socks4", "https", [], "only SOCKS5"),
        ("socks", "https", [], "only SOCKS5"),
    ],
)
def test_a_proxy_gets_the_right_advice(failure, monkeypatch, proxy, scheme, replies, advice):
    with listening(answer(*replies)) as place:
        monkeypatch.setenv("all_proxy", f"{proxy}://me:Wolpertinger@{place}")
        said = failure(f"{scheme}://{place}")
    assert advice in said
    assert "Wolpertinger" not in said


def test_a_certificate_that_the_system_does_not_trust_is_named(failure, tmp_path):
    make = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key.pem -out cert.pem"
    (tmp_path / "none.cnf").write_text("[req]\ndistinguished_name = req\n")
    command = [program("openssl"), *make.split(), "-config", "none.cnf"]
    subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    with listening(lambda raw: context.wrap_socket(raw, server_side=True).close()) as place:
        assert "does not trust the server's certificate" in failure(f"https://{place}")


def test_a_download_goes_through_a_socks5_proxy(collection, monkeypatch):
    def relay(client):
        answer(b"\5\0", b"\5\0\0\1" + bytes(6))(client)
        with socket.create_connection(collection.server_address) as server:
            server.sendall(client.recv(4096))
            while data := server.recv(4096):
                client.sendall(data)
        relayed.append(client)

    relayed = []
    monkeypatch.delenv("no_proxy")
    with listening(relay) as place:
        monkeypatch.setenv("all_proxy", f"socks5://{place}")
        assert installing.download_dictionary("eo").language == "eo"
    assert relayed
