"""Where secrets come from."""

import pytest

from pbp.errors import PbpError
from pbp.forum.http.credentials import Cookie, load_credentials, save_secret
from pbp.forum.http.gateway import Gateway


def private(path, text):
    path.write_text(text)
    path.chmod(0o600)
    return path


def test_secrets_come_from_the_environment_or_a_private_file(tmp_path, monkeypatch):
    assert load_credentials(tmp_path, None, None) is None
    save_secret(tmp_path, password='па"ss\\word')
    credentials = load_credentials(tmp_path, "gm", None)
    assert credentials.password == 'па"ss\\word' and "word" not in repr(credentials)
    (tmp_path / "secrets.toml").chmod(0o644)
    with pytest.raises(PbpError, match="chmod 600"):
        load_credentials(tmp_path, "gm", None)
    monkeypatch.setenv("PBP_PASSWORD", "other")
    assert load_credentials(tmp_path, "gm", None).password == "other"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_cookies_are_read_as_browsers_export_them(tmp_path, encoding):
    path = tmp_path / "cookies.txt"
    lines = (
        "#HttpOnly_.forum.test\tTRUE\t/\tTRUE\t0\tsid\tabc\r\n\r\n.bank.test\tTRUE\t/\tTRUE\t1.5\tpin\t1\r\n"
    )
    path.write_bytes(lines.encode(encoding))
    path.chmod(0o600)
    gateway = Gateway("https://www.forum.test/")
    gateway.set_cookies(load_credentials(tmp_path, None, path).cookies)
    assert gateway.cookies() == [Cookie(".forum.test", "/", True, None, "sid", "abc")]


@pytest.mark.parametrize(
    ("written", "expires"),
    [
        ("1830000000", 1830000000),
        ("1830000000.25", 1830000000),
        ("1830000000,25", 1830000000),
        ("1.83E+09", None),
        ("1,83E+09", None),
        ("-1", None),
    ],
)
def test_a_cookie_expires_only_at_a_time_that_is_written_in_full(tmp_path, written, expires):
    path = private(tmp_path / "cookies.txt", f"forum.test\tTRUE\t/\tTRUE\t{written}\tsid\tabc\n")
    cookies = load_credentials(tmp_path, None, path).cookies
    assert cookies == (Cookie(".forum.test", "/", True, expires, "sid", "abc"),)


@pytest.mark.parametrize("text", ["password = SECRET", "password = «SECRET»", "SECRET = 'x'", "password = 1"])
def test_a_spoilt_secrets_file_is_named_and_not_quoted(tmp_path, text):
    private(tmp_path / "secrets.toml", text)
    with pytest.raises(PbpError, match=r"secrets\.toml") as error:
        load_credentials(tmp_path, "gm", None)
    assert "SECRET" not in str(error.value)


def test_cookies_alone_bring_no_other_forums_secret_along(tmp_path, monkeypatch):
    monkeypatch.setenv("PBP_API_KEY", "SECRET")
    path = private(tmp_path / "cookies.txt", "forum.test\tTRUE\t/\tFALSE\t\tsid\tabc\n")
    credentials = load_credentials(tmp_path, None, path)
    assert credentials.api_key is None
    assert credentials.cookies == (Cookie(".forum.test", "/", False, None, "sid", "abc"),)


def test_cookies_in_another_format_are_refused_unquoted(tmp_path):
    path = private(tmp_path / "cookies.txt", '[{"name": "sid", "value": "SECRET"}]')
    with pytest.raises(PbpError, match="Netscape") as error:
        load_credentials(tmp_path, None, path)
    assert "SECRET" not in str(error.value)
