"""A question and its answer on a real forum, with no act of the GM's."""

from tests.cli.test_machina import new_match, turn_of
from tests.command import pbp
from tests.machina.server import machina  # noqa: F401


def test_a_player_answers_2_and_the_turn_posts_itself(machina, tmp_path):  # noqa: F811
    options = ('login = "ask_gm"', '[orders]\ntag = "кубок"', "[schedule]\nclose_early = true")
    gm, players, topic = new_match(machina, tmp_path, "ask", *options)
    config = tmp_path / "config.toml"
    config.write_text("auto_post = true\n" + config.read_text("utf-8"), "utf-8")
    secret = {"env": {"PBP_PASSWORD": gm.password}}
    pbp("init", tmp_path, **secret)
    pbp("approve", "--post", tmp_path, **secret)
    for name, order in (
        ("Ваня", "старт 3 или старт 4"),
        ("Маша", "старт 5"),
        ("Леня", "старт 6"),
        ("Петя", "старт 8"),
    ):
        players[name].message(gm.name, "кубок", order)
    assert pbp("run", tmp_path, **secret).stdout == ""

    ((_subject, question),) = players["Ваня"].inbox()
    assert "1)" in question and "2)" in question and turn_of(tmp_path).number == 1
    players["Ваня"].answer("2")
    pbp("run", tmp_path, **secret)
    pbp("run", tmp_path, **secret)

    assert "Ваня: start 4" in pbp("history", cwd=tmp_path).stdout
    assert [len(player.inbox()) for player in players.values()] == [2, 1, 1, 1]
    assert "OK: 1 turn" in pbp("verify", topic).stdout
