"""click's own messages, which it looks up through gettext. They stand here so that the catalogue has them."""

import gettext
import os

from pbp.messages import LOCALES, _, ngettext, system_language

MESSAGES = (
    _("Usage:"),
    _("Options"),
    _("Positional arguments"),
    _("Commands"),
    _("required"),
    _("Aborted!"),
    _("Show this message and exit."),
    _("Try '{command} {option}' for help."),
    _("Error: {message}"),
    _("Missing command."),
    _("Missing argument"),
    _("Missing option"),
    _("No such option {name!r}."),
    _("No such command {name!r}."),
    _("Option {name!r} does not take a value."),
    _("Invalid value for {param_hint}: {message}"),
    _("{value} is not in the range {range}."),
    ngettext("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)", 1),
    ngettext("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})", 1),
    ngettext("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments.", 1),
    ngettext("{value!r} is not {choice}.", "{value!r} is not one of {choices}.", 1),
)


def translate_click() -> None:
    if (language := system_language()) != "en":
        os.environ["LANGUAGE"] = language  # gettext reads only the variables, which Windows does not set.
        gettext.bindtextdomain("pbp", LOCALES)
        gettext.textdomain("pbp")
