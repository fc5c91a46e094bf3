"""The real nginx and Caddy on loopback, with the files of deploy/ and a certificate made here."""

import socket
import ssl
import subprocess

from tests.support.boards import ROOT
from tests.support.programs import Program, find

DEPLOY = ROOT / "deploy"


def _with(text, changes):
    for old, new in changes.items():
        assert old in text, old
        text = text.replace(old, str(new))
    return text


class Nginx(Program):
    prefix = "/solitaire"

    def __init__(self, folder, upstream, password=None):
        """With a `password`, it lets in only the user `club`. Its logs are files in the folder."""
        super().__init__()
        self._program, self._folder = find("nginx", "nginx-light"), folder
        self.authority, key = folder / "certificate.pem", folder / "key.pem"
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
        about = ("-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", self.authority)
        subprocess.run(
            [find("openssl", "openssl"), *request.split(), *about], check=True, capture_output=True
        )
        changes = {
            "listen [::]:443 ssl;": "",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "127.0.0.1:8765": upstream,
            "/etc/letsencrypt/live/example.org/fullchain.pem": self.authority,
            "/etc/letsencrypt/live/example.org/privkey.pem": key,
        }
        site = _with((DEPLOY / "nginx.conf").read_text(), changes)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
        main = "daemon off; master_process off; pid nginx.pid; error_log error.log info; events {}"
        common = f"access_log access.log; {scratch}"
        if password:
            (folder / "users").write_text(f"club:{{PLAIN}}{password}")
            common += "auth_basic members; auth_basic_user_file users;"
        (folder / "nginx.conf").write_text(f"{main} http {{ {common}\n{site} }}")

    def command(self):
        return [self._program, "-p", self._folder, "-c", "nginx.conf", "-e", "stderr"]


class Caddy(Program):
    prefix = ""

    def __init__(self, folder, *upstreams):
        super().__init__()
        self._program, self._folder, self._upstreams = find("caddy", "caddy"), folder, upstreams
        self.authority = folder / "caddy/pki/authorities/local/root.crt"
        # It asks no authority for a certificate, and changes nothing outside its folder.
        options = ["admin off", "local_certs", "skip_install_trust", "default_bind 127.0.0.1"]
        options += ["auto_https disable_redirects", "grace_period 1s"]
        changes = {
            "\tlog {": "\n".join([*options, "log {", f"output file {folder}/error.log"]),
        }
        (folder / "Caddyfile").write_text(_with((DEPLOY / "Caddyfile").read_text(), changes))

    def command(self):
        variables = [f"XDG_{kind}_HOME={self._folder}" for kind in ("DATA", "CONFIG")]
        variables += [f"DOMAIN=127.0.0.1:{self.port}", f"UPSTREAMS={' '.join(self._upstreams)}"]
        return ["env", *variables, self._program, "run", "--config", self._folder / "Caddyfile"]

    def ready(self):
        try:
            trust = ssl.create_default_context(cafile=self.authority)
            with socket.create_connection(("127.0.0.1", self.port)) as plain:
                trust.wrap_socket(plain, server_hostname="127.0.0.1").close()
        except OSError:
            return False
        return True
