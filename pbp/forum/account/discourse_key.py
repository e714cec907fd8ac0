"""Discourse's handshake for a member's own key: they approve pbp in a browser and bring back a code."""

import base64
import json
import secrets
from urllib.parse import urlencode

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa

from pbp.forum.account.discourse_session import site_and_topic
from pbp.forum.errors import ForumError
from pbp.forum.http.cache import Cache
from pbp.messages import _

_NOTE = "key-request"


class KeyRequest:
    """It is kept until it is answered, so that the desk may ask on one page and read on another."""

    def __init__(self, thread_url: str, cache: Cache) -> None:
        self._site, self._cache = site_and_topic(thread_url)[0], cache
        if not cache.note(_NOTE, self._site):
            fresh = rsa.generate_private_key(public_exponent=65537, key_size=2048)
            pem = fresh.private_bytes(
                serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
            )
            cache.set_note(_NOTE, self._site, [pem.decode(), secrets.token_hex(16), secrets.token_hex(16)])
        kept, self._nonce, self._client = cache.note(_NOTE, self._site)
        private = serialization.load_pem_private_key(kept.encode(), None)
        assert isinstance(private, rsa.RSAPrivateKey)
        self._private = private

    @property
    def url(self) -> str:
        public = self._private.public_key().public_bytes(
            serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
        )
        query = {
            "application_name": "pbp",
            "client_id": self._client,
            "scopes": "read,write",
            "nonce": self._nonce,
            "public_key": public,
        }
        return f"{self._site}/user-api-key/new?{urlencode(query)}"

    def is_whole(self, code: str) -> bool:
        """The page shows the code on several lines."""
        return len("".join(code.split())) >= len(base64.b64encode(bytes(self._private.key_size // 8)))

    def key_from(self, code: str) -> str:
        try:
            answer = json.loads(self._private.decrypt(base64.b64decode(code), padding.PKCS1v15()))
            if answer["nonce"] == self._nonce:
                return str(answer["key"])
        except (ValueError, KeyError, TypeError):
            pass
        raise ForumError(
            _(
                "That is not the code that Discourse showed for this link. Open the link again, and copy "
                "the whole code."
            )
        )

    def close(self) -> None:
        self._cache.set_note(_NOTE, self._site, None)
