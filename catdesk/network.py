"""What to tell the user when a download fails.

Models and dictionaries both come through httpx2, which trusts the system's certificates and uses
its proxy.
"""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.request import getproxies

import httpx2
from socksio import SOCKSError

from catdesk.errors import CatdeskError

_SETTING = "Set the variable HTTPS_PROXY to {}, and start catdesk again"


@contextmanager
def downloading(what: str, error_type: type[CatdeskError] = CatdeskError) -> Iterator[None]:
    """Explain the network's errors. The proxy's address is never quoted: it may hold a password."""
    try:
        yield
    except (httpx2.HTTPError, httpx2.InvalidURL, SOCKSError, OSError, ValueError) as error:
        if (reason := _reason(error)) is None:
            raise
        raise error_type(f"{what} could not be downloaded: {reason}.") from error


def _reason(error: BaseException) -> str | None:
    if isinstance(error, TimeoutError) or (
        isinstance(error, OSError) and error.strerror and not isinstance(error, ConnectionError)
    ):
        return None  # It is a lock's, or the disk's.
    causes = list(_causes(error))
    said = " ".join(map(str, causes)).lower()
    response = getattr(error, "response", None)
    status = response.status_code if response is not None else None
    proxy = next(filter(None, map(getproxies().get, ("https", "all", "http"))), "")
    socks = proxy.lower().startswith("socks")
    if isinstance(error, ValueError | httpx2.InvalidURL):
        if not (proxy and ("proxy" in said or isinstance(error, httpx2.InvalidURL))):
            return None
        kind = (
            "of SOCKS proxies, only SOCKS5 works" if socks else "the proxy's address is not valid"
        )
        return (
            f"{kind}. "
            + _SETTING.format("socks5://HOST:PORT or http://HOST:PORT")
            + (", with ALL_PROXY unset" if "all" in getproxies() else "")
        )
    refused = any(isinstance(cause, httpx2.ProxyError) for cause in causes)
    if status == 407 or (refused and any(s in said for s in ("407", "authenticat", "password"))):
        address = f"{'socks5' if socks else 'http'}://NAME:PASSWORD@HOST:PORT"
        return f"the proxy wants your user name and password. {_SETTING.format(address)}"
    if status in (401, 403, 404):
        return f"the server does not have it, or refuses it (HTTP {status})"
    if status:
        return f"the server is not working (HTTP {status}). Try again later"
    if any(isinstance(cause, ssl.SSLCertVerificationError) for cause in causes):
        return (
            "this computer does not trust the server's certificate. Check its date and time; at "
            "work, ask for your network's certificate to be installed"
        )
    named = "the SOCKS proxy" if socks else "the proxy"
    if refused:
        return f"{named} does not let it through. Check its address, or ask who runs your network"
    through = f" through {named}" if proxy else ""
    return f"the connection{through} failed or was cut off. Check it and try again"


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__
