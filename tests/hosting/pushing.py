"""A push service on loopback, with a browser's keys. It decrypts as RFC 8291 says."""

import base64
import json
import os
import queue
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from tests.hosting.remote import PATIENCE

ONLY_THIS_SERVICE = """
import django
def setup(*arguments, setup=django.setup, **more):
    setup(*arguments, **more)
    from spieltisch.web.alerts import push
    push.SERVICES = {pattern!r}
django.setup = setup
"""


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


def _point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


class PushService:
    def __enter__(self):
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        self._public = self._key.public_key().public_bytes(*form)
        self.received, self.status = queue.Queue(), 201
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                service.received.put((self.path, self.headers, body))
                self.send_response(service.status)
                self.send_header("Location", f"{service.url}/elsewhere")
                self.end_headers()

            def log_message(self, *_arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.pattern = re.escape(self.url)
        self.in_a_server = ONLY_THIS_SERVICE.format(pattern=self.pattern)
        """Code after which a server takes this service for the only one there is."""
        return self

    def __exit__(self, *_exception):
        self._server.shutdown()
        self._server.server_close()

    def subscription(self, name):
        keys = {"p256dh": encoded(self._public), "auth": encoded(self._auth)}
        return json.dumps({"endpoint": f"{self.url}/{name}", "expirationTime": None, "keys": keys})

    def next(self):
        """The subscription's name, the key that signed, and the message."""
        path, headers, body = self.received.get(timeout=PATIENCE)
        assert headers["Content-Encoding"] == "aes128gcm"
        assert int(headers["TTL"]) > 0
        return path[1:], self._signer(headers["Authorization"]), self._decrypt(body)

    def _signer(self, authorization):
        token, key = re.fullmatch(r"vapid t=(\S+?), ?k=(\S+)", authorization).groups()
        signed, _dot, signature = token.rpartition(".")
        halves = map(int.from_bytes, (decoded(signature)[:32], decoded(signature)[32:]))
        signature = utils.encode_dss_signature(*halves)
        _point(decoded(key)).verify(signature, signed.encode(), ec.ECDSA(hashes.SHA256()))
        assert json.loads(decoded(signed.partition(".")[2]))["aud"] == self.url
        return key

    def _decrypt(self, body):
        def derive(length, salt, info, secret):
            return HKDF(hashes.SHA256(), length, salt, info).derive(secret)

        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), _point(sender))
        secret = derive(32, self._auth, b"WebPush: info\0" + self._public + sender, shared)
        key = derive(16, salt, b"Content-Encoding: aes128gcm\0", secret)
        nonce = derive(12, salt, b"Content-Encoding: nonce\0", secret)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")[:-1])
