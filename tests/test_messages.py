"""All that the GM reads exists in both languages."""

import tomllib
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from pbp.errors import PbpError, suggest
from pbp.messages import LOCALES, Audience, ByFrontEnd, Setting, _, catalogue, system_language

ROOT = Path(__file__).parents[1]


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def blanks(text):
    return {name for form in forms(text) for _text, name, *_rest in Formatter().parse(form) if name}


@pytest.fixture(scope="module")
def russian():
    with (LOCALES / "ru" / "LC_MESSAGES" / "pbp.po").open("rb") as file:
        return {forms(one.id)[0]: one for one in read_po(file) if one.id}


def test_no_message_lacks_its_russian_and_none_is_left_over(russian):
    mappings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["babel"]["mappings"]
    found = extract_from_dir(ROOT / "pbp", [(one["pattern"], one["method"]) for one in mappings])
    translated = {code for code, one in russian.items() if all(forms(one.string)) and not one.fuzzy}
    assert {forms(message)[0] for _file, _line, message, *_rest in found} == translated


def test_the_russian_fills_in_the_same_values(russian):
    assert [code for code, one in russian.items() if blanks(one.string) != blanks(one.id)] == []


def test_the_compiled_catalogue_is_current(russian):
    compiled = catalogue("ru")
    assert [code for code, one in russian.items() if compiled.gettext(code) != forms(one.string)[0]] == []


def test_an_error_is_data_that_each_front_end_words_in_its_own_terms():
    advice = ByFrontEnd(terminal="pbp resume", desk="Resume")
    error = PbpError(suggest("x", ["a"]), Setting("forum.thread"), advice, field="forum.thread")
    assert (error.code, error.values, error.field) == (
        "Choose from: {words}.",
        {"words": "a"},
        "forum.thread",
    )
    assert str(error) == "Choose from: a. forum.thread pbp resume"
    assert error.worded(Audience("ru", at_desk=True, label=str.upper)) == "Возможны: a. FORUM.THREAD Resume"


def test_braces_in_a_value_stay_text():
    assert str(_("Choose from: {words}.", words="{0} {words}")) == "Choose from: {0} {words}."


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "ru_RU.UTF-8"}, "ru"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "de_DE"}, "en"),
    ],
)
def test_the_language_follows_the_locale(monkeypatch, variables, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert system_language() == language
