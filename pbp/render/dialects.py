"""Each forum's markup, as data: the tags that it has, and what it would rewrite in plain text."""

from dataclasses import dataclass, replace
from typing import Literal

from pbp.errors import PbpError, suggest
from pbp.language.text.bbcode import TAGS
from pbp.messages import _

# What forums rewrite, as patterns. Each match is defused just after its first character.
_PLAYERS_TAGS = {"order", "roll", "dice"}
_OTHER_TAGS = {"hr", "br", "tab", "you", "email", "php", "html", "video", "media", "youtube", "attach"}
_OTHER_TAGS |= {"attachment", "flash", "user", "member", "me", "indent", "h", "em", "ins", "audio", "add"}
_TAG_END = r"(?:[^\[\]]{0,300}\])?"
_KNOWN_NAME = "|".join(sorted((TAGS | _OTHER_TAGS) - _PLAYERS_TAGS))
_ANY_TAG = rf"\[(?!\s*/?order\])\s*/?\s*(?:\*|[a-z][a-z0-9]*(?![^\s=/\[\]])){_TAG_END}"
KNOWN_TAG = rf"\[\s*/?\s*(?:\*|(?:{_KNOWN_NAME})\b){_TAG_END}"
_CLOSING_TAG = rf"\[\s*/(?!order\])\s*[a-z]{_TAG_END}"
_CODE_TAG = rf"\[\s*/?\s*(?:code|noparse)\b{_TAG_END}"
_SMILEY = r":(?=[a-z!?+][\w+-]{0,30}:)|[:;][-']?[)(|@*$]|(?<!\w)[:;=]-?[dposx?/\\\[](?!\w)|8-\)"
_SMILEY_IN_WORD = r":(?-i:[DPs])"
_SCHEME = r":(?=//\S)"
_LINK = rf"{_SCHEME}|(?<=\bwww)\.(?=\w)|(?<=\w)@(?=[\w-]+\.\w)"
_BARE_DOMAIN = r"(?<=[a-z0-9])\.(?=[a-z]{2,}\b)"
_MENTION = r"(?<!\w)@(?=[\w\"'])"
_ENTITY = r"&(?=#?\w{1,32};)"
_COMMON = (_SMILEY, _LINK)

ZERO_WIDTH = "\u200b"


@dataclass(frozen=True)
class Dialect:
    name: str
    hazards: tuple[str, ...]
    """What the forum would rewrite in ordinary text."""
    code_hazards: tuple[str, ...] = (_CODE_TAG,)
    """What it would rewrite even in a code block."""
    zero_width: bool = False
    """A zero-width space is known to survive there, and defuses a hazard unseen."""
    no_parse: str = ""
    """The tag that keeps text as typed. With neither, brackets turn round and a space parts the rest."""
    code: tuple[str, str] = ("[code]", "[/code]")
    loses: Literal["nothing", "first indent", "runs of spaces"] = "nothing"
    """Where a code block needs no-break spaces."""
    spoiler: Literal["none", "bare", "titled"] = "none"
    shows: frozenset[str] = frozenset({"b", "i", "u", "code", "quote", "url", "img", "color", "list"})
    """The tags that a stock forum renders, for the preview."""
    markdown: bool = False
    rich_editor: bool = False
    """Its editor takes formatted text, and may take no markup at all."""

    def showing(self, tags: str) -> "Dialect":
        return replace(self, shows=self.shows.union(tags.split()))


_TABLE = "table tr td th"
_VISIBLY = (KNOWN_TAG, _CLOSING_TAG, *_COMMON)
_DIALECTS = (
    Dialect(
        "bbcode",
        (*_VISIBLY, _ENTITY, _MENTION),
        code_hazards=(KNOWN_TAG, _ENTITY),
        loses="first indent",
    ).showing("s size"),
    Dialect("phpbb", (_ANY_TAG, *_COMMON), zero_width=True).showing("size"),
    Dialect(
        "mybb",
        (_ANY_TAG, *_COMMON, _SMILEY_IN_WORD, _ENTITY, r"\((?:c|r|tm)\)", r"/(?=(?:me|slap) )"),
        code_hazards=(_CODE_TAG, r"\[/?php\]", _ENTITY),
        zero_width=True,
        loses="first indent",
    ).showing("s size font align"),
    # Its parser pairs tags before it looks for code blocks, so a tag inside one can break it.
    Dialect(
        "machina",
        (_ANY_TAG, _SCHEME, r"(?<=[a-z0-9.-])\.(?=[a-z]{2,4}/)", r"(?<=w)w(?=w\d{0,3}\.)"),
        code_hazards=(KNOWN_TAG,),
        zero_width=True,
        loses="runs of spaces",
    ).showing("s center"),
    Dialect(
        "xenforo",
        (_ANY_TAG, *_COMMON, _MENTION, r"\([yn]\)|\bo_o\b"),
        no_parse="plain",
        spoiler="titled",
    ).showing(f"s size font left center right spoiler ispoiler icode plain {_TABLE}"),
    Dialect(
        "vbulletin",
        (_ANY_TAG, *_COMMON, _SMILEY_IN_WORD, _ENTITY),
        code_hazards=(_CODE_TAG, _ENTITY),
        no_parse="noparse",
    ).showing("size font left center right noparse"),
    Dialect(
        "smf",
        (_ANY_TAG, *_COMMON, _MENTION, _ENTITY, r"(?<!\w)8\)|\?\?\?|^/(?=me )"),
        code_hazards=(_CODE_TAG, _ENTITY),
        no_parse="nobbc",
    ).showing(f"s size font left center right sub sup pre li nobbc {_TABLE}"),
    Dialect("fluxbb", (*_VISIBLY, r"(?<!\S)=[)(|]"), loses="first indent").showing("s del"),
    Dialect(
        "invision", (*_VISIBLY, _MENTION), loses="runs of spaces", spoiler="bare", rich_editor=True
    ).showing("s size font left center right sub sup spoiler"),
    Dialect(
        "mybbru",
        (*_VISIBLY, _ENTITY, r"\^(?=\^)|\bo\.o\b"),
        code_hazards=(_CODE_TAG, _ENTITY),
        loses="first indent",
        spoiler="titled",
    ).showing(f"s size font align sub sup spoiler hide {_TABLE}"),
    Dialect(
        "dmam",
        (_ANY_TAG, "-{2,}"),
        no_parse="noparse",
        code=("[code][noparse]", "[/noparse][/code]"),
        spoiler="bare",
        shows=frozenset(),
    ).showing("b i u strike code spoiler nsfw ul ol li img link private quote noparse"),
    Dialect(
        "discourse",
        (
            *_COMMON,
            _BARE_DOMAIN,
            _MENTION,
            r"(?<!\w)#(?=\w)|-(?=[->])|<(?=-)|\+(?=-)|\((?:c|r|tm|pa)\)",
        ),
        code_hazards=(r"\[/(?:details|quote|spoiler)",),
        zero_width=True,
        spoiler="titled",
        markdown=True,
    ),
)


def dialect_names() -> list[str]:
    return [known.name for known in _DIALECTS]


def dialect(name: str) -> Dialect:
    for known in _DIALECTS:
        if known.name == name.strip().lower():
            return known
    raise PbpError(
        _('There is no markup dialect called "{name}".', name=name), suggest(name, dialect_names())
    )
