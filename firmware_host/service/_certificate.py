"""The self-signed certificate. It is kept, since a phone warns again about each new one."""

import ipaddress
import logging
import ssl
import tempfile
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from firmware_host.service._address import own_addresses
from firmware_host.store import write_private

log = logging.getLogger(__name__)

FILE_NAME = "https.pem"
LIFE = timedelta(days=825)
"""The longest that iOS accepts."""
SLACK = timedelta(days=1)
"""The phone's clock may be behind."""


def tls_context(folder: Path | None) -> ssl.SSLContext:
    """With the folder's certificate, which is made afresh if it is missing, damaged or expired."""
    if folder is not None:
        try:
            return _context(folder / FILE_NAME)
        except OSError as error:
            log.warning("Cannot keep a certificate in %s (%s): phones will warn", folder, error)
    with tempfile.TemporaryDirectory() as scratch:
        return _context(Path(scratch, FILE_NAME))


def _context(path: Path) -> ssl.SSLContext:
    context, start = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), datetime.now(UTC) - SLACK
    with suppress(OSError, ValueError):
        context.load_cert_chain(path)
        if start < datetime.fromtimestamp(path.stat().st_mtime, UTC) + LIFE - 2 * SLACK:
            return context
    write_private(path, _new_certificate(start))
    context.load_cert_chain(path)
    return context


def _new_certificate(start: datetime) -> str:
    """A private key and its certificate, as PEM."""
    from cryptography import x509  # It stays in memory, all 13 MB, and is seldom needed.
    from cryptography.hazmat.primitives import hashes
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Cardmat")])
    hosts = [
        *map(x509.DNSName, ("localhost", "cardmat.local")),
        *(x509.IPAddress(ipaddress.ip_address(host)) for host in ("127.0.0.1", *own_addresses())),
    ]
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + LIFE)
        .add_extension(x509.SubjectAlternativeName(hosts), critical=False)
        .add_extension(x509.ExtendedKeyUsage([x509.OID_SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return (private + certificate.public_bytes(Encoding.PEM)).decode()
