"""All that the referee knows of a game.

A game is pure: no clock, I/O, global random source or prose. Its state is a frozen dataclass that
pydantic can write as JSON and read back, and its events are frozen dataclasses with a `kind`.
Everyone is named by handle. Bad input raises `PbpError`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import Any, Literal, Protocol, TypeVar

from pbp.board import Board
from pbp.dice.rolls import Dice
from pbp.errors import PbpError
from pbp.language.people import Person
from pbp.language.reading import Cast, Problem, Reading
from pbp.messages import Wordable, _

Facts = Mapping[str, str]
"""The public state, as `key: value` lines of a proof block, in a fixed order.

Both are one line with single spaces, made of letters, digits and `= , . + - / * ( )`, with no `--`.
A value is never empty and never `-`.
"""

Whims = Callable[[str], Random]
"""Each actor's own source of chance, by handle, so that a ruling on one sways no other's choice."""


@dataclass(frozen=True)
class Player:
    person: Person
    sheet: Mapping[str, Any] = field(default_factory=dict)
    """The `sheet` table of this player in the config, unchecked."""
    seated: bool = True
    """False if no forum account plays this character."""


@dataclass(frozen=True)
class Setup:
    players: tuple[Player, ...]
    options: Mapping[str, Any] = field(default_factory=dict)
    """The `[options]` table of the config, unchecked."""
    language: str = "en"


@dataclass(frozen=True)
class Actor:
    """Someone who can be given an order this turn."""

    who: str
    run_by: Literal["player", "gm", "itself"] = "player"
    """With no order, a player's actor holds, the GM's is a question, and the last has a standing order."""
    expected: bool = True
    """False if an order is welcome but nobody waits for one."""
    groups: tuple[str, ...] = ()
    """Names under which the GM can order several at once."""


@dataclass(frozen=True)
class Advice:
    """How an order sits with the position. It never depends on anyone else's order."""

    warnings: tuple[Problem, ...] = ()
    questions: tuple[Problem, ...] = ()
    """What only the GM can settle, by entering a fuller order. The turn waits for it."""
    chance: Fraction | None = None


@dataclass(frozen=True)
class Field:
    """Something that the GM can set. `words.toml` names `key` and each choice under `[labels]`."""

    key: str
    value: str = ""
    who: str = ""
    """Whose it is; empty for the whole game's."""
    choices: tuple[str, ...] = ()
    kind: Literal["text", "number", "flag", "counter", "button", "prose", "list"] = "text"
    """A counter also takes `-5` and `+5`. A button has no value, only choices to act on."""
    private: bool = False
    """A change is announced without its value."""
    routine: bool = False
    """Book-keeping that the game's events tell of. It needs no reason, and before the close is no ruling."""
    hint: str = ""
    """Its key under `[hints]`, if that is not `key`."""
    suggestions: tuple[str, ...] = ()
    """Likely values, where others are allowed too."""
    blank: str = ""
    """What an emptied box stands for. Without it, the default applies again."""


@dataclass(frozen=True)
class OptionList:
    """An option that holds any number of like tables, such as enemies. Its first field tells them apart."""

    key: str
    item: str
    """What `[labels]` calls one of them."""
    fields: tuple[Field, ...]
    rarer: tuple[Field, ...] = ()
    named: bool = False
    """They stand in a table, each under the value of its first field, and not in a list."""


@dataclass(frozen=True)
class OptionForm:
    """Options that belong together. `[labels]` gives the heading for `key`, and `[hints]` may explain it."""

    key: str
    fields: tuple[Field, ...] = ()
    lists: tuple[OptionList, ...] = ()
    leading: bool = False
    """A new game is asked for these first, since its sheets depend on them."""


UNKNOWN = "\ue0ff"
"""In a `Story`, stands for words that the facts leave out and no result hangs on, such as a weapon's name."""


@dataclass(frozen=True)
class Story:
    """A replayed turn, as the game's templates take it."""

    before: Any
    after: Any
    events: Sequence[Any]


@dataclass(frozen=True)
class Replay:
    facts: Facts
    unchecked: tuple[Wordable | str, ...] = ()
    """What had to be taken on trust, for `verify` to report."""
    story: Story | None = None
    """With it, `verify` checks the summary's readable text too."""
    secrets: Facts = field(default_factory=dict)
    """`Game.secrets` after the turn, as far as the replay knows them."""


@dataclass(frozen=True)
class Procedure:
    """How the referee runs one turn."""

    hidden: bool | None = None
    """Whether orders come in private or in the thread. None leaves that to the config."""
    sealed: bool = False
    """Its orders and dice are sealed until the game ends, and nothing public shows who acted, or when."""
    interim_every: int | None = None
    """`Game.interim` is posted before the deadline, and unless this is 0, every so many posts."""

    @property
    def public_only(self) -> bool:
        """An order sent in private meanwhile waits for a hidden turn, where its player must confirm it."""
        return self.hidden is False


@dataclass(frozen=True)
class PrivateEvent:
    """An event of this kind is sent to one player, through `private.j2`, and enters nothing public."""

    to: str


State = TypeVar("State")
Order = TypeVar("Order")


class Game(Protocol[State, Order]):
    """Subclass it to inherit the defaults. `str(order)` is an order's canonical English."""

    name: str
    rules_version: int
    state_type: type[State]
    secret_orders: bool = False
    told_in_prose: bool = False
    """The posts are the game: dice are answered at once, each post adds to the order, and silence waits.

    The orders of such a game are their canonical strings.
    """
    keeps_secrets: bool = False
    """It has `secrets` or sealed turns."""
    markup: frozenset[str] = frozenset()
    """The tags, of `b` and `color`, that `read_order` needs to see."""
    headline: tuple[str, ...] = ()
    """The facts that every proof block repeats, changed or not: the position and the score."""

    # Setting up

    def sample(self, language: str) -> Setup:
        """The demo's cast, which is also a model for a new game."""

    def start(self, setup: Setup) -> State: ...

    def amend(self, state: State, before: Setup, after: Setup) -> State:
        """Apply what the GM changed in the config of a running game, and nothing else."""

    def restarts(self, state: State, before: Setup, after: Setup) -> bool:
        """Whether `amend` would throw the position away. The GM is then asked first, and can undo it."""
        return False

    def sheet_fields(self, seat: int) -> Sequence[Field]:
        """The new-game form for player number `seat`, from 0, with defaults."""
        return ()

    def sheet_values(self, setup: Setup) -> Sequence[Mapping[str, str]]:
        """What each player's `sheet_fields` come to, where their defaults depend on the options."""
        return [{} for _player in setup.players]

    def option_fields(self) -> Sequence[Field]:
        """The house rules."""
        return ()

    def option_forms(self, language: str) -> Sequence[OptionForm]:
        """The other options."""
        return ()

    def concepts(self) -> Sequence[str]:
        """Those of the game's vocabulary that the desk takes more words for. `[concepts]` names each."""
        return ()

    # Orders

    def procedure(self, state: State) -> Procedure:
        return Procedure()

    def actors(self, state: State) -> Sequence[Actor]: ...

    def extras(self, state: State) -> Sequence[Person]:
        """Characters that the game itself brings in, such as enemies."""
        return ()

    def read_order(self, state: State, cast: Cast, who: str, text: str) -> Reading:
        """Read a post's live words. Only here may a game load the language's dictionaries."""

    def parse_order(self, state: State, who: str, canonical: str) -> Order:
        """The inverse of `str(order)`: strict and quick."""

    def public_order(self, state: State, who: str, canonical: str) -> str:
        """What the thread is told of an order, in a game told in prose. It must replay to the same facts."""
        return canonical

    def combine(self, earlier: Order, later: Order) -> Order:
        """What stands when a player has given two clear orders in one turn."""
        return later

    def stands_alone(self, order: Order) -> bool:
        """False for a side remark, such as a choice for later, which settles no earlier unclear order."""
        return True

    def advise(self, state: State, who: str, order: Order) -> Advice:
        return Advice()

    def advise_gm(self, state: State, who: str, orders: Mapping[str, Order]) -> Advice:
        """The same for the GM alone, who may see how the other orders bear on this one."""
        return self.advise(state, who, orders[who])

    def standing_orders(self, state: State, whims: Whims) -> Mapping[str, Order]:
        """Orders for the actors that run themselves. `whims` tell nothing about the dice."""
        return {}

    def screen_request(self, state: State, who: str, order: Order | None, expression: str) -> Problem | None:
        """Why a player's dice request is not rolled by itself; None to roll it."""
        return None

    def named_rolls(self, state: State, who: str, order: Order | None) -> Mapping[str, str]:
        """Names that this character's dice requests may use, each with its roll or number."""
        return {}

    def is_decided(self, state: State, orders: Mapping[str, Order]) -> bool:
        """Whether these orders end a turn that has an interim. If so, later posts do not count."""
        return False

    def interim(self, state: State, orders: Mapping[str, Order]) -> Any:
        """How the public orders stand so far, for `interim.j2`."""
        return orders

    # Play

    def resolve(self, state: State, orders: Mapping[str, Order], dice: Dice) -> tuple[State, Sequence[Any]]:
        """One turn. An actor with no order holds."""

    def is_over(self, state: State) -> bool: ...

    def board(self, state: State) -> Board | None:
        return None

    def fields(self, state: State) -> Sequence[Field]:
        """What the GM can override now."""
        return ()

    def change(self, state: State, who: str, key: str, value: str) -> State:
        """Override one of `fields`, with a value as the GM typed it."""
        raise PbpError(_("A {game} game has no position to change.", game=self.name))

    # Proof

    def earlier_rules(self) -> Sequence["AnyGame"]:
        """This game under each earlier `rules_version`, to replay and correct the turns that name it."""
        return ()

    def publish(self, state: State) -> Facts: ...

    def names(self, state: State) -> Mapping[str, str]:
        """Free text by which a summary tells a result, such as a team's name, under keys like facts."""
        return {}

    def with_names(self, state: State, names: Mapping[str, str]) -> State:
        """A `Story`'s state with those `names` put back."""
        return state

    def secrets(self, state: State) -> Facts:
        """Facts that never change, each sealed once it appears, and opened once `publish` has it too.

        When the game is over, `verify` replays every turn again with these among the facts before it.
        """
        return {}

    def replay(self, before: Facts, orders: Mapping[str, str], dice: Dice, claimed: Facts) -> Replay:
        """Play a turn again from public facts alone. `claimed` may settle only what is private."""

    # Demos and rule cases

    def practice(self, setup: Setup) -> State:
        """The position in which `pbp check` reads a post outside a game's folder."""
        return self.start(setup)

    def demo_orders(self, state: State, whim: Random) -> Mapping[str, Order]:
        """What the demo's players do this turn."""

    def demo_changes(
        self, state: State, language: str, totals: Mapping[str, Sequence[int]]
    ) -> Sequence[Field]:
        """What the demo's GM sets this turn, given the totals that each has rolled in it."""
        return ()

    def case_state(self, case: Mapping[str, Any]) -> State:
        """The position of a rule case, from all its keys but name, rules, orders, dice and after."""
        raise PbpError(_("A {game} game has no rules to try.", game=self.name))

    def case_outcome(self, state: State, events: Sequence[Any]) -> Mapping[str, Any]:
        """Every field of a rule case's `after`."""
        return {}


AnyGame = Game[Any, Any]
