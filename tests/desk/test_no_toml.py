"""Whatever the config can say has a form, and a spoilt config has a way back."""

import pytest

from pbp.games.registry import game_names, load_game
from pbp.referee.running import look_at_game
from pbp.referee.setup.config import load_config
from tests.desk.visitor import Visitor


def practice(place, label):
    desk = Visitor(place)
    desk.game = desk.open("/").submit("practise", label).path.rpartition("/")[0]
    return desk, next(place.iterdir())


def state_of(folder):
    with look_at_game(folder) as table:
        return table.turn.state


def row(option, place, **boxes):
    return {f"options__{option}__{place}__{key}": text for key, text in boxes.items()}


@pytest.mark.parametrize(
    ("old", "new"),
    [("game =", "game = ="), ('"streetball"', '"war"'), ("[schedule]", "[options.nonsense]\n[schedule]")],
)
def test_a_spoilt_config_is_put_back_and_kept(desk, club, old, new):
    desk.open("settings").submit("game", title="Cup")
    path = club.folder / "config.toml"
    sound = path.read_text("utf-8")
    path.write_text(spoilt := sound.replace(old, new), "utf-8")
    desk.open("/")
    desk.client.post(f"{desk.game}/turn", data=dict(desk.open("/").form("card").form_values(), act="check"))
    tab = desk.open("/")
    assert "Waiting for the deadline" in tab.submit("card").text
    assert (path.read_text("utf-8"), (club.folder / "config.spoilt.toml").read_text("utf-8")) == (
        sound,
        spoilt,
    )
    assert "nothing was changed" in tab.submit("card").error


def test_a_league_is_made_in_forms(tmp_path):
    desk = Visitor(tmp_path)
    page = desk.open("/new").submit("start", game="streetball")
    for button in ("+ Add a player", "+ Add a player", "+ Match"):
        page = page.submit("details", button)
    typed = {"forum__gm": "GM", "options__fame": "Night Owls 4, wolves 2"}
    for seat, name in enumerate(("Ann", "Bob", "Cid", "Dan", "Eve", "Fay")):
        team = ("Hawks", "Wolves", "Night Owls")[seat // 2]
        typed |= {f"players__{seat}__account": name, f"players__{seat}__sheet__team": team}
    page = page.submit("details", **typed, **row("fixtures", "new0", left="Eve"))
    assert page.tree.cssselect(".wrong input")[0].name == "options.fixtures.new0.right"
    assert page.submit("details", **row("fixtures", "new0", right="Hawks")).error == ""
    season = state_of(tmp_path / "streetball")
    assert ([team.fame for team in season.teams], season.match.teams, season.fixtures) == (
        [0, 2, 4],
        (2, 0),
        (),
    )


def test_matches_written_as_lists_show_in_the_form(desk, club):
    club.edit_config("[schedule]", '[options]\nfixtures = [["Ваня", "Петя"]]\n[schedule]')
    page = desk.open("settings")
    assert page.form("league").fields["options.fixtures.row0.right"] == "Петя"
    assert page.submit("league").error == ""
    assert load_config(club.folder).options == {"fixtures": [["Ваня", "Петя"]]}


def test_a_gms_own_tables_and_shop(desk, club):
    page = desk.open("settings")
    add = {button.get("value"): button for button in page.tree.cssselect("button[name=redraw]")}
    assert len(add) == 9
    page = page.submit("tables", "+ Row").submit("tables", **row("trouble", "new0", roll="1", text="Rain."))
    assert page.tree.cssselect(".wrong input")[0].name == "options.trouble.new0.roll"
    page.submit("tables", **row("trouble", "new0", roll="2-4", teacher="true"))
    perk = row("statuses", "new0", name="Sneakers", check="jump", modifier="+2")
    desk.open("settings").submit("perks", "+ Row").submit("perks", **perk)
    assert desk.open("settings?seat=0").submit("player", players__0__sheet__has="sneakers").error == ""
    assert load_config(club.folder).options["trouble"] == [{"roll": "2-4", "teacher": True, "text": "Rain."}]
    assert [(one.check, one.modifier) for one in state_of(club.folder).sheet("Ваня").has] == [("jump", 2)]


def test_an_enemy_type_of_ones_own_comes_as_reinforcements(tmp_path):
    desk, folder = practice(tmp_path, "One Day of War")
    page = desk.open("settings").submit("bestiary", **row("enemy_types", "new0", item_name="краб", gun="?"))
    assert page.tree.cssselect(".wrong input")[0].name == "options.enemy_types.new0.gun"
    assert page.submit("bestiary", **row("enemy_types", "new0", gun="", hp="40")).error == ""
    assert desk.open("turn").submit("override", field__reinforcements="2 краба на 60").error == ""
    assert [state_of(folder).named[f"краб {number}"].hp for number in (1, 2)] == [40, 40]


@pytest.mark.parametrize("label", ["Streetball", "One Day of War"])
def test_every_box_for_the_players_own_words_is_taken(tmp_path, label):
    desk, folder = practice(tmp_path, label)
    concepts = load_game(load_config(folder).game).concepts()
    typed = {f"vocabulary__{concept}": f"zz{concept}" for concept in concepts}
    assert desk.open("settings").submit("vocabulary", **typed).error == ""
    assert load_config(folder).vocabulary == {concept: (f"zz{concept}",) for concept in concepts}
    assert desk.open("turn").status == 200


@pytest.mark.parametrize("seat", range(len(game_names())))
def test_a_practice_game_asks_nothing_however_its_bots_repeat_themselves(tmp_path, seat):
    desk, _folder = practice(tmp_path, Visitor(tmp_path).open("/").texts("button[name=game]")[seat])
    for _turn in range(2):
        desk.open("turn").submit("step", "Close the turn now")
        while approvals := (draft := desk.open("draft")).tree.cssselect("button[value=approve]"):
            draft.submit(approvals[0].xpath("ancestor::form")[0].fields["form"], approvals[0].text)
        turn = desk.open("turn")
        assert turn.texts(".entrant.in") and not turn.texts(".entrant.question")
