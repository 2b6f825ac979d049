"""Network cameras on this machine's loopback: MJPEG and snapshots over HTTP, and RTSP."""

import base64
import hashlib
import re
import socketserver
import struct
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler

import cv2

FRAME_S = 0.02
USER, PASSWORD = "admin", "open/ses@me"
BASIC = "Basic " + base64.b64encode(f"{USER}:{PASSWORD}".encode()).decode()


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = allow_reuse_address = True

    def __init__(self, handler, scene):
        super().__init__(("127.0.0.1", 0), handler)
        self.place = f"127.0.0.1:{self.server_address[1]}"
        self.scene = scene
        self.login = None
        """"Basic" or "Digest"."""
        self.algorithm = "MD5"
        self.requests = []
        self.tls = None
        self.stalled = self.closed = False
        self.connections = 0

    def challenge(self):
        digest = f', nonce="n", algorithm={self.algorithm}' * (self.login == "Digest")
        return f'{self.login} realm="cam"{digest}'

    def digest(self, *parts):
        return hashlib.new(self.algorithm.replace("-", ""), ":".join(parts).encode()).hexdigest()

    def jpegs(self):
        """A stall leaves the connection open and silent, as lost Wi-Fi does."""
        while not self.closed:
            if not self.stalled:
                yield cv2.imencode(".jpg", self.scene)[1].tobytes()
            time.sleep(FRAME_S)

    def get_request(self):
        link, address = super().get_request()
        return self.tls.wrap_socket(link, server_side=True) if self.tls else link, address

    def finish_request(self, *connection):
        self.connections += 1
        with suppress(OSError):
            super().finish_request(*connection)


@contextmanager
def network_camera(handler, scene, tls=None):
    with Server(handler, scene) as server:
        server.tls = tls
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.closed = True
            server.shutdown()


class Http(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        if not self._is_logged_in():
            return self._head(401, "text/html", {"WWW-Authenticate": self.server.challenge()})
        match self.path.partition("?")[0]:
            case "/":
                self._head(200, "text/html")
            case "/busy":
                self._head(200, "text/html")
                self.wfile.write(b"<html><body><h5>DroidCam is Busy</h5></body></html>")
            case "/shot.jpg":
                self._head(200, "image/jpeg")
                self.wfile.write(next(self.server.jpegs(), b""))
            case "/video":
                self._stream("frame", b"--frame\r\nContent-Length: %d\r\n\r\n")
            case "/video-without-lengths":
                self._stream("--frame", b"--frame\r\nX-Size: %d\r\n\r\n")
            case "/noise":
                self._head(200, "image/jpeg")
                self.wfile.write(b"no picture")
            case "/endless":
                self._head(200, "image/jpeg")
                while True:
                    self.wfile.write(bytes(2**16))
            case "/trickle":
                self._head(200, "multipart/x-mixed-replace; boundary=frame")
                for _ in self.server.jpegs():
                    self.wfile.write(b" ")
            case _:
                self._head(404, "text/html")
        return None

    def log_message(self, *_):
        pass

    def _is_logged_in(self):
        given = self.headers.get("Authorization", "")
        if self.server.login == "Digest":
            digest = self.server.digest
            return digest(digest(USER, "cam", PASSWORD), "n", digest("GET", self.path)) in given
        return self.server.login is None or given == BASIC

    def _head(self, status, kind, headers=None):
        self.send_response(status)
        for header in ({"Content-Type": kind} | (headers or {})).items():
            self.send_header(*header)
        self.end_headers()

    def _stream(self, boundary, head):
        self._head(200, f"multipart/x-mixed-replace; boundary={boundary}")
        for jpeg in self.server.jpegs():
            self.wfile.write(head % len(jpeg) + jpeg + b"\r\n")


class Rtsp(socketserver.StreamRequestHandler):
    """Just enough of RFC 2326 for FFmpeg, with JPEG over RTP (RFC 2435) inside the connection."""

    SDP = "v=0\r\ns=cam\r\nt=0 0\r\nm=video 0 RTP/AVP 26\r\na=control:video\r\n"

    def handle(self):
        while request := b"".join(iter(self._header_line, b"")).decode():
            status, headers = self._answer(request)
            sequence = re.search(r"CSeq: \d+", request)[0]
            self.wfile.write(f"RTSP/1.0 {status}\r\n{sequence}\r\n{headers}".encode())
            if request.startswith("PLAY"):
                for number, jpeg in enumerate(self.server.jpegs()):
                    self._send(number, jpeg)

    def _header_line(self):
        return self.rfile.readline().removeprefix(b"\r\n")

    def _answer(self, request):
        if self.server.login and BASIC not in request:
            return "401 Unauthorized", f"WWW-Authenticate: {self.server.challenge()}\r\n\r\n"
        if request.startswith("DESCRIBE"):
            return "200 OK", f"Content-Length: {len(self.SDP)}\r\n\r\n{self.SDP}"
        if request.startswith("SETUP") and "/TCP" not in request:
            return "461 Unsupported Transport", "\r\n"
        return "200 OK", "Session: 1\r\nTransport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n\r\n"

    def _send(self, number, jpeg):
        """The scene must be small enough for one packet."""
        height, width = self.server.scene.shape[:2]
        tables = b"".join(re.findall(rb"\xff\xdb\x00\x43.(.{64})", jpeg, re.DOTALL))
        scan = jpeg[jpeg.index(b"\xff\xda") + 14 : -2]
        rtp = struct.pack("!BBHII", 0x80, 0x80 | 26, number, round(number * FRAME_S * 90000), 1)
        layout = struct.pack("!IBBBBBBH", 0, 1, 255, width // 8, height // 8, 0, 0, len(tables))
        packet = rtp + layout + tables + scan
        self.wfile.write(struct.pack("!cBH", b"$", 0, len(packet)) + packet)
