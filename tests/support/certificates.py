"""A certificate for 127.0.0.1 that nobody trusts until SSL_CERT_FILE names it."""

import ssl
import subprocess
from pathlib import Path


class Certificate:
    def __init__(self, folder):
        self.path, self.key = Path(folder) / "certificate.pem", Path(folder) / "key.pem"
        options = (
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 30"
            " -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        )
        command = ["openssl", *options.split(), "-out", self.path, "-keyout", self.key]
        subprocess.run(command, check=True, capture_output=True)

    def server_context(self):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.path, self.key)
        return context
