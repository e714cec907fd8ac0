"""Putting the checker's script, style and words into one piece of HTML."""

import tomllib
from importlib.resources import files

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from pbp.messages import LANGUAGES
from pbp.render.library import BUILT_IN


def checker_page(language: str) -> str:
    """It has both languages, and opens in this one."""
    return _filled("page.html", language=language, checker=_checker(language, proofs=""))


def checker_of(proofs: str, language: str) -> Markup:
    """A section for another page, such as the story, which checks these proof blocks as it opens."""
    return _checker(language, proofs)


def _checker(language: str, proofs: str) -> Markup:
    words = {one: tomllib.loads((BUILT_IN / one / "checker.toml").read_text("utf-8")) for one in LANGUAGES}
    script = Markup("\n".join(map(_source, ("read.js", "check.js", "show.js"))))
    return Markup(_filled("checker.html", language=language, proofs=proofs, words=words, script=script))


def _filled(name: str, **context: object) -> str:
    jinja = Environment(autoescape=True, undefined=StrictUndefined)
    jinja.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
    return jinja.from_string(_source(name)).render(context)


def _source(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")
