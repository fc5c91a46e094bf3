"""Why a server could not be reached, in words."""

import socket
import ssl
from http import HTTPStatus
from http.client import HTTPException

from websockets import (
    InvalidProxy,
    InvalidProxyStatus,
    InvalidStatus,
    ProxyError,
    WebSocketException,
)

from samedeal_client.address import without_password
from samedeal_protocol.errors import quoted

# What these statuses mean, whatever it was that was asked for.
OBSTACLES: dict[int, str] = {
    HTTPStatus.UNAUTHORIZED: (
        "it wants a valid password (HTTP 401), which you give as https://user:password@host"
    ),
    HTTPStatus.PROXY_AUTHENTICATION_REQUIRED: (
        "your proxy wants a valid password (HTTP 407), which you give in https_proxy"
    ),
}


def why_redirected(location: str) -> str:
    """The query is left out, because a sign-in page may keep a secret there."""
    return f"it redirects to {quoted(without_password(location.partition('?')[0]), 200)}"


def why_unreachable(error: Exception) -> str:
    match error:
        case ConnectionRefusedError():
            return "no server is running there"
        case TimeoutError():
            return "it does not answer"
        case socket.gaierror():
            return "there is no such host"
        case ssl.SSLCertVerificationError():
            return f"its certificate is not valid ({error.verify_message})"
        case ssl.SSLError():
            return "it does not speak TLS, so try http://"
        case InvalidStatus() | InvalidProxyStatus() if error.response.status_code in OBSTACLES:
            return OBSTACLES[error.response.status_code]
        case InvalidProxyStatus():
            return f"your proxy refuses to connect to it (HTTP {error.response.status_code})"
        case InvalidProxy():
            return f"your proxy's address is not valid ({error.msg})"
        case ProxyError():
            return "your proxy does not work"
        case InvalidStatus() if error.response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
            return "it has had too many connections from your address"
        case InvalidStatus() if error.response.status_code >= HTTPStatus.BAD_GATEWAY:
            return f"it is not available just now (HTTP {error.response.status_code})"
        case InvalidStatus():
            return f"it answers HTTP {error.response.status_code}, not as a samedeal server"
        case WebSocketException() | HTTPException():
            return "it is not a samedeal server"
    return str(error) or "the connection was cut"
