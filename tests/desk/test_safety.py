import io
import socket
from urllib.parse import urlsplit

import pytest
import requests

from pbp.desk import app
from pbp.desk.server import serve
from pbp.errors import PbpError
from tests.desk.running import running_desk
from tests.desk.visitor import PORT, TOKEN, Visitor, client_of

NASTY = "<script>alert(1)</script><img src=//example.org/x onerror=alert(1)>\"'"
PAGES = ("/", "/new", "/tools", "turn", "draft", "history", "settings", "settings?seat=0")


def test_every_address_answers_403_without_the_token(desk):
    stranger = client_of(desk.served)
    rules = [rule.rule for rule in stranger.application.url_map.iter_rules()]
    for rule in [*rules, "/no-such-page"]:
        path = rule.replace("/game/<key>", desk.game).replace("<path:filename>", "desk.css")
        for query in ("", "?token=", "?token=wrong", "?token=ключ"):
            for method in ("GET", "POST", "OPTIONS"):
                response = stranger.open(path + query, method=method)
                assert (response.status_code, response.mimetype) == (403, "text/plain")
                assert "Set-Cookie" not in response.headers


@pytest.mark.parametrize("host", [f"example.org:{PORT}", "127.0.0.1", f"localhost.example.org:{PORT}"])
def test_another_host_name_is_refused_even_with_the_token(desk, host):
    response = desk.client.get(f"/?token={TOKEN}", headers={"Host": host})
    assert response.status_code == 403
    assert "Set-Cookie" not in response.headers


@pytest.mark.parametrize(
    ("change", "headers"),
    [
        ({"csrf": ""}, {}),
        ({"csrf": TOKEN}, {}),
        ({}, {"Origin": "https://example.org"}),
        ({}, {"Origin": f"http://127.0.0.1:{PORT + 1}"}),
        ({}, {"Origin": "null", "Sec-Fetch-Site": "same-site"}),
    ],
)
def test_a_change_from_another_site_is_refused(desk, club, change, headers):
    data = dict(desk.open("turn").form("timing").form_values()) | {"act": "pause"}
    assert desk.client.post(f"{desk.game}/turn", data=data | change, headers=headers).status_code == 403
    assert not club.turn.paused
    assert desk.client.post(f"{desk.game}/turn", data=data).status_code == 303
    assert club.turn.paused


def test_forum_text_stays_text_and_nothing_is_loaded_from_outside(new_club):
    players = [{"name": f"{name} {NASTY}", "handle": name, "account": name} for name in "ABCD"]
    club = new_club(title=NASTY, players=players).begin().play()
    post = club.say("A", f"move 3 or 4 {NASTY}")
    club.run()
    club.forum.edit(post, f"{NASTY} move 3 or 4")
    club.run()
    desk = Visitor(club.folder, club.clock)
    desk.open("draft").submit("story", prose=f"[img]https://example.org/a.png[/img]{NASTY}")
    seen = [desk.open(page) for page in PAGES]
    desk.open("turn").submit("order A", text="move 3")
    club.close()
    for page in [*seen, desk.open("draft")]:
        assert page.status == 200
        assert not page.tree.xpath("//script[not(@src)] | //@style | //@*[starts-with(name(), 'on')]")
        assert all(one.startswith("/static/") for one in page.tree.xpath("//@src | //link/@href"))
    assert "<script>alert(1)</script>" in seen[PAGES.index("turn")].texts(".words")[0]


def test_answers_are_never_cached_framed_or_referred(desk):
    for path in ("/", "/static/desk.js", "/no-such-page", f"{desk.game}/backup.zip"):
        with desk.client.get(path) as response:
            assert response.headers["Cache-Control"] == "no-store"
            assert response.headers["Referrer-Policy"] == "no-referrer"
            policy = response.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy


def test_an_upload_over_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(app, "MAX_UPLOAD", 2**20)
    response = Visitor(tmp_path).client.post("/", data={"backup": (io.BytesIO(bytes(2**21)), "game.zip")})
    assert response.status_code == 413
    assert "limit of 1 MB" in response.text


def test_one_plain_client_uses_two_desks(tmp_path):
    with running_desk(tmp_path) as first, running_desk(tmp_path) as second, requests.Session() as client:
        client.trust_env = False
        roots = [address.partition("?")[0] for address in (first, second)]
        assert {urlsplit(root).hostname for root in roots} == {"127.0.0.1"}
        assert client.get(first).status_code == 200
        assert [client.get(root).status_code for root in roots] == [200, 403]
        assert client.get(second).status_code == 200
        assert [client.get(root + "new").status_code for root in roots] == [200, 200]


def test_a_port_that_cannot_be_used_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(PbpError, match=f"cannot use port {port}"):
            serve([tmp_path], port=port, open_browser=False)
    with pytest.raises(PbpError, match="70000 is not a port"):
        serve([tmp_path], port=70000, open_browser=False)
