"""Why a server could not be reached, in words."""

import socket
import ssl
from http import HTTPStatus
from http.client import HTTPException

from websockets import InvalidStatus, WebSocketException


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
        case InvalidStatus() if error.response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
            return "it has had too many connections from your address"
        case InvalidStatus() if error.response.status_code >= HTTPStatus.BAD_GATEWAY:
            return f"it is not available just now (HTTP {error.response.status_code})"
        case InvalidStatus():
            return f"it answers HTTP {error.response.status_code}, not as a samedeal server"
        case WebSocketException() | HTTPException():
            return "it is not a samedeal server"
    return str(error) or "the connection was cut"
