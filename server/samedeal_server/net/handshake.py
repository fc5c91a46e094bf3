"""What happens to a new connection's HTTP request: a page, a refusal, or a WebSocket."""

import logging
import re
from collections import Counter
from http import HTTPStatus

from websockets import Headers, Request, Response

from samedeal_protocol.errors import Refused
from samedeal_server.base.meters import Meters
from samedeal_server.base.rate_limits import RateLimit
from samedeal_server.base.settings import Settings
from samedeal_server.net import addresses, pages, routes

log = logging.getLogger(__name__)


class Handshake:
    def __init__(
        self, site: routes.Routes, rate: RateLimit, settings: Settings, meters: Meters
    ) -> None:
        self._routes = site
        self._rate = rate
        self._settings = settings
        self._meters = meters
        self._open: Counter[str] = Counter()  # Connections by address.

    def address_of(self, host: str, request: Request | None) -> str | None:
        """The client's address. For a proxy it is None until the request says whom it is for."""
        proxies = self._settings.trusted_proxies
        if request is None:
            return (
                None if addresses.is_trusted(host, proxies) else addresses.client_of(host, (), ())
            )
        return addresses.client_of(host, request.headers.get_all("X-Forwarded-For"), proxies)

    def enter(self, address: str) -> None:
        """Count a connection until `leave`. Raises Refused, and then it is not counted."""
        limits = self._settings.limits
        if limits.connections is not None and self._meters.connections > limits.connections:
            raise Refused("unavailable", "This server has no space for another connection", 5000)
        if (most := limits.connections_per_address) is not None and self._open[address] >= most:
            raise Refused("rate_limited", f"Your address has {most} connections open already", 5000)
        self._open[address] += 1

    def leave(self, address: str) -> None:
        self._open[address] -= 1
        if not self._open[address]:
            del self._open[address]

    async def answer(self, request: Request, host: str, address: str) -> Response | None:
        """Returns None if the request may become a WebSocket."""
        path, _ = routes.local_path(request.path, self._settings.prefix)
        try:
            if path != "/healthz":
                self._rate.take(address)
            if request.method not in ("GET", "HEAD"):
                page = pages.wrong_method()
            elif path == "/ws":
                self._check_origin(request, host)
                return None
            else:
                site, token = self.site_of(request, host), _token(request)
                page = await self._routes.get(routes.Visit(request.path, address, site, token))
        except Refused as refused:
            page = routes.refusal(refused)
        except Exception:
            log.exception("An HTTP request failed")
            page = pages.text("The server failed\n", HTTPStatus.INTERNAL_SERVER_ERROR)
        return respond(page, request)

    def site_of(self, request: Request, host: str) -> str:
        """The scheme, host and prefix by which the client reached this server, for links."""
        names, schemes = request.headers.get_all("Host"), []
        if addresses.is_trusted(host, self._settings.trusted_proxies):
            names = request.headers.get_all("X-Forwarded-Host") + names
            schemes = request.headers.get_all("X-Forwarded-Proto")
        name = next((name for name in names if re.fullmatch(r"[][\w.:-]+", name)), "localhost")
        if lan_host := self._settings.lan_host:  # The links are for other machines.
            name = re.sub(r"^(localhost|127\.0\.0\.1)(?=:|$)", lan_host, name)
        return f"{'https' if 'https' in schemes else 'http'}://{name}{self._settings.prefix}"

    def _check_origin(self, request: Request, host: str) -> None:
        """Programs send no Origin. A browser does, and another site's page must not connect."""
        names = request.headers.get_all("Host")
        if addresses.is_trusted(host, self._settings.trusted_proxies):
            names = names + request.headers.get_all("X-Forwarded-Host")
        for origin in request.headers.get_all("Origin"):
            if not addresses.is_own_origin(origin, names, self._settings.origins):
                raise Refused("forbidden", "Pages of that site may not connect: see --origin")


def _token(request: Request) -> str | None:
    """It has a header of its own for when a proxy's password takes up Authorization."""
    given = (header.split() for header in request.headers.get_all("Authorization"))
    bearers = [words[1] for words in given if len(words) == 2 and words[0].lower() == "bearer"]
    return next(filter(str.isascii, request.headers.get_all("Samedeal-Token") + bearers), None)


def respond(page: pages.Page, request: Request | None = None) -> Response:
    if request:
        page = page.encoded_for(request.headers.get_all("Accept-Encoding"))
    fresh = request and page.is_among(request.headers.get_all("If-None-Match"))
    status = HTTPStatus.NOT_MODIFIED if fresh else page.status
    body = b"" if fresh or (request and request.method == "HEAD") else page.body
    return Response(status, status.phrase, Headers(page.headers()), body)
