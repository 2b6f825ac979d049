"""HTTP to a network camera: its login, its certificate, and the words for each failure.

A library's error may quote the URL, password and all, so none is ever shown or logged.
"""

import hashlib
import http.client
import ipaddress
import ssl
import urllib.request
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from urllib.error import HTTPError, URLError

from firmware_host.devices.jpeg import BrokenFrameError
from firmware_host.devices.worker import DeviceError
from firmware_host.settings import CameraUrl
from firmware_host.wording import Message, camera_faults

LOCAL_SUFFIXES = (".local", ".lan", ".home.arpa", ".internal")
DIGESTS = {"MD5": "md5", "SHA": "sha1", "SHA-256": "sha256", "SHA-512-256": "sha512_256"}

Response = http.client.HTTPResponse


class Certificates:
    """Trust on first use. No authority vouches for a local name, so cameras sign their own."""

    def __init__(
        self, known: Mapping[str, str] | None = None, on_change: Callable[[], None] = lambda: None
    ) -> None:
        self.known = dict(known or {})
        """By "host:port", the SHA-256 of the certificate that is trusted there."""
        self.refused: dict[str, str] = {}
        """The same for the last one that differed, until the GM has answered."""
        self._on_change = on_change

    def admit(self, place: str, certificate: bytes) -> bool:
        fingerprint = hashlib.sha256(certificate).hexdigest()
        is_trusted = self.known.get(place, fingerprint) == fingerprint
        self.refused = {} if is_trusted else {place: fingerprint}
        if place not in self.known:
            self.known = self.known | {place: fingerprint}
            self._on_change()
        return is_trusted

    def trust_refused(self) -> None:
        self.known, self.refused = self.known | self.refused, {}
        self._on_change()


def http_client(url: CameraUrl, certificates: Certificates) -> urllib.request.OpenerDirector:
    logins = urllib.request.HTTPPasswordMgrWithDefaultRealm()
    if url.user or url.password:
        logins.add_password(None, str(url), url.user, url.password)
    return urllib.request.build_opener(
        urllib.request.ProxyHandler({}),
        _RememberingHttps(url, certificates)
        if _is_local(url.host)
        else urllib.request.HTTPSHandler,
        urllib.request.HTTPBasicAuthHandler(logins),
        _Digest(url, logins),
    )


class _RememberingHttps(urllib.request.HTTPSHandler):
    """Checks the certificate as each connection opens, before any path or password is sent."""

    def __init__(self, url: CameraUrl, certificates: Certificates) -> None:
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self._tls.check_hostname, self._tls.verify_mode = False, ssl.CERT_NONE
        self._url, self._certificates = url, certificates
        super().__init__(context=self._tls)

    def https_open(self, req: urllib.request.Request) -> Response:
        return self.do_open(self._connected, req)

    def _connected(self, host: str, **options: Any) -> http.client.HTTPSConnection:
        connection = http.client.HTTPSConnection(host, context=self._tls, **options)
        try:
            connection.connect()
        except OSError as error:
            raise URLError(error) from None
        place = f"{connection.host}:{connection.port}"
        certificate = connection.sock.getpeercert(binary_form=True)
        if not certificate or not self._certificates.admit(place, certificate):
            connection.close()
            raise DeviceError(camera_faults.certificate_changed(url=str(self._url)))
        return connection


class _Digest(urllib.request.HTTPDigestAuthHandler):
    """Before Python 3.14, urllib knows only MD5 and SHA-1."""

    def __init__(self, url: CameraUrl, logins: urllib.request.HTTPPasswordMgr) -> None:
        super().__init__(logins)
        self._url = url

    def get_algorithm_impls(
        self, algorithm: str
    ) -> tuple[Callable[[str], str], Callable[[str, str], str]]:
        if algorithm.upper() not in DIGESTS:
            raise DeviceError(camera_faults.login_unsupported(url=str(self._url)))

        def digest(text: str) -> str:
            return hashlib.new(DIGESTS[algorithm.upper()], text.encode()).hexdigest()

        return digest, lambda secret, text: digest(f"{secret}:{text}")


def _is_local(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(LOCAL_SUFFIXES)


@contextmanager
def explained(url: CameraUrl) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, http.client.HTTPException, BrokenFrameError) as error:
        raise DeviceError(_explanation(str(url), error)) from None


def _explanation(url: str, error: object) -> Message:
    match error:
        case HTTPError(code=401 | 403):
            return camera_faults.login_refused(url=url)
        case HTTPError(code=status):
            return camera_faults.error_status(url=url, status=status)
        case URLError(reason=ssl.SSLError()):
            return camera_faults.untrusted(url=url)
        case URLError():
            return camera_faults.unreachable(url=url)
        case OSError() | http.client.IncompleteRead():
            return camera_faults.stalled(url=url)
        case BrokenFrameError():
            return error.message
        case _:
            return camera_faults.not_http(url=url)
