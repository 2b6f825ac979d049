import pytest

from firmware_host.settings import CameraUrl, Settings, is_url


@pytest.mark.parametrize(
    ("text", "shown", "password", "path"),
    [
        ("http://192.168.1.9:8080/video", "http://192.168.1.9:8080", "", "/video"),
        ("RTSP://me:sesame@Cam.local/h264", "rtsp://cam.local", "sesame", "/h264"),
        ("rtsp://me:se%40same@cam:554", "rtsp://cam:554", "se@same", ""),
        ("rtsp://me:s@e/s#a?me@cam:554/1", "rtsp://cam:554", "s@e/s#a?me", "/1"),
        ("https://me:sesame@[fd00::5]:8443/a b", "https://[fd00::5]:8443", "sesame", "/a%20b"),
        (
            "http://cam:88/x.cgi?usr=me&pwd=se@same",
            "http://cam:88",
            "",
            "/x.cgi?usr=me&pwd=se@same",
        ),
        ("rtsp://cam/user=me&password=sesame", "rtsp://cam", "", "/user=me&password=sesame"),
    ],
)
def test_an_address_is_read_as_pasted_and_shown_without_secrets(text, shown, password, path):
    url = CameraUrl.parse(text)
    assert (str(url), url.password, url.path) == (shown, password, path)
    assert CameraUrl.parse(url.with_login) == url
    assert "same" not in repr(url)
    settings = Settings().overridden(camera={"source": text})
    assert settings.model_dump(mode="json")["camera"]["source"] == shown


@pytest.mark.parametrize(
    "path", ["mat.jpg", "/dev/video0", r"C:\Users\me@home\mat.jpg", "a@2x.png"]
)
def test_a_file_is_no_address(path):
    assert not is_url(path)
