"""How the parts read from a post fit into one order. A38: at most one move, then at most one action."""

from dataclasses import replace

from pbp.games.streetball.reading_cells import action
from pbp.games.streetball.reading_flights import FLIGHTS, TRAITS
from pbp.language.parts import MISSING, Footing, Part, doubtful
from pbp.language.text.tokens import WORD

_CHOICES = ("start", "jump", "restart", "carry", "raise", "flair")


def assemble(parts: list[Part]) -> list[Part]:
    if len(parts) == 1 and _is_bare_pass(parts[0]):
        return [doubtful(parts[0], "no_target", action("hold"))]
    parts = [
        replace(part, slot="action") if _is_still(part) and part.slot == "move" else part for part in parts
    ]
    moves, actions, rests, traits = (
        [part for part in parts if part.slot == slot] for slot in ("move", "action", "rest", "trait")
    )
    actions = _with_trait(_one_block(_without_echoes(actions)), traits)
    if moves and traits and not actions:
        # Only a shot is made with a chosen trait, so the word for it was missed.
        actions = [
            replace(doubtful(action("shoot", traits[0].target), "not_understood"), deed=traits[0].deed)
        ]
    moves = _one_move([_as_listed(part, actions) for part in moves], actions)
    actions = [_in_step(part, moves) for part in actions]
    # Standing still goes without content beside an action, and clashes only with a later move.
    holds = [part for part in rests if part.problem or not (moves or actions) or _stays_before(part, moves)]
    actions += [replace(part, slot="action") for part in holds]
    if moves:
        actions = [replace(part, slot="move") if _is_still(part) else part for part in actions]
    choices = sorted(
        (part for part in parts if part.slot in _CHOICES), key=lambda part: _CHOICES.index(part.slot)
    )
    if moves or actions:
        choices = [doubtful(part, "not_understood") if _is_of_this_round(part) else part for part in choices]
    return [*moves, *actions, *choices]


def _as_listed(move: Part, actions: list[Part]) -> Part:
    """A post that opens `7, перехват` lists its move and its action."""
    deed = move.deed
    bare = move.problem == "stray_number" and deed.start == 0 and len(deed.details) == 1 and not deed.head
    bare = bare and not deed.details[0].form
    listed = any(part.deed.sentence == deed.sentence and part.deed.openers == ("comma",) for part in actions)
    return replace(move, problem="") if bare and listed else move


def _is_of_this_round(choice: Part) -> bool:
    """Beside a play, `Старт: 6`, `начинаю с 4` and `ввожу мяч` may only tell how the play begins."""
    worded = choice.deed.head is not None and (
        choice.deed.heading or choice.deed.form not in ("noun", "base")
    )
    return worded and choice.kind in ("start", "carry")


def _is_still(part: Part) -> bool:
    """It rivals a move as well as any other action."""
    return part.kind in ("block", "hold")


def _is_bare_pass(part: Part) -> bool:
    """Alone, `Пас` may mean what it does at a card table."""
    return part.kind == "pass" and not (part.pointed or part.problem) and part.deed.form in ("noun", "base")


def _stays_before(rest: Part, moves: list[Part]) -> bool:
    stays = rest.deed.concept == "stay" and rest.deed.footing == Footing.FIRM
    return stays and any(rest.deed.start < move.deed.start for move in moves)


def _one_move(moves: list[Part], actions: list[Part]) -> list[Part]:
    """One move may be told in several words: `финтом ухожу на 1`, `рывок под кольцо, бегу на 10`."""
    if any(part.kind == "block" for part in actions):
        # `встаю, блокирую`
        moves = [part for part in moves if part.pointed or part.deed.concept != "go"]
    vague = [part for part in moves if part.problem in MISSING]
    whole = [part for part in moves if part.problem not in MISSING] or _to_the_action(vague, actions)
    if not whole:
        return vague[-1:]
    feints = [part for part in vague if part.kind == "feint"]
    if any(part.deed.sentence != whole[0].deed.sentence for part in feints):
        return [doubtful(whole[0], "feint_or_move", replace(whole[0], kind="feint")), *whole[1:]]
    if feints:
        whole = [replace(part, kind="feint") for part in whole]
    elif any(part.deed.concept == "dodge" for part in vague) and whole[0].kind != "feint":
        whole[0] = doubtful(replace(whole[0], kind="feint"), "feint_or_move", whole[0])
    settled = {part.target for part in whole if not part.problem}
    whole = [part for part in whole if part.problem != "stray_number" or part.target not in settled]
    feinted = {part.target for part in whole if part.kind == "feint"}
    whole = [part for part in whole if part.kind == "feint" or part.target not in feinted]
    return whole + [part for part in vague if _is_another(part, whole[0])]


def _to_the_action(vague: list[Part], actions: list[Part]) -> list[Part]:
    """`бегу подбирать на 9`."""
    return [
        replace(move, target=str(part.near), problem="")
        for move in vague[:1]
        for part in actions
        if part.near is not None and part.kind != "shoot" and part.deed.sentence == move.deed.sentence
    ]


def _is_another(vague: Part, whole: Part) -> bool:
    if vague.deed.start < whole.deed.start:
        return vague.pointed and "then" in whole.deed.openers
    listed = "and" in vague.deed.openers or "then" in vague.deed.openers
    return listed and vague.kind == "move" and vague.deed.concept != "dodge"


def _without_echoes(actions: list[Part]) -> list[Part]:
    """`бросаю, в кольцо` and `catch the pass and shoot` are one action each."""
    whole = {part.kind for part in actions if part.problem not in MISSING}
    if any(part.kind == "intercept" and not part.problem for part in actions):
        actions = [part for part in actions if part.problem != "receive"]
    return [
        part
        for part in actions
        if (whole.isdisjoint(part.yields_to) or part.problem in ("condition", "alternatives"))
        and not (part.problem in MISSING and part.kind in whole)
    ]


def _one_block(actions: list[Part]) -> list[Part]:
    """`блок на 5, отбор на 6`: the cell that counts is the steal's."""
    aimed = [part for part in actions if part.kind == "block" and (part.target or part.problem)]
    aimed = [part for part in aimed if part.deed.concept == "steal"] or aimed
    return [part for part in actions if part.kind != "block" or not aimed] + aimed


def _with_trait(actions: list[Part], traits: list[Part]) -> list[Part]:
    traits = [part for part in traits if part.note == "chosen"] or traits
    named = list(dict.fromkeys(part.target for part in [*actions, *traits] if part.target in TRAITS))
    doubt = next((part.problem for part in traits if part.problem), "")
    if any(_is_of_the_past(trait, part) for trait in traits for part in actions):
        doubt = doubt or "not_understood"
    found = []
    for part in actions:
        shots = [replace(part, target=trait) for trait in named] if part.kind == "shoot" else []
        found += [doubtful(shot, doubt) if doubt else shot for shot in shots] or [part]
    return found


def _is_of_the_past(trait: Part, shot: Part) -> bool:
    """`Две единицы на Чёткости! Бросаю в кольцо.`"""
    opening = [term.concept for term in trait.deed.details[:1]]
    return trait.deed.sentence != shot.deed.sentence and opening in (["number"], ["figure"], ["dice"])


def _in_step(part: Part, moves: list[Part]) -> Part:
    """An action must come after the move, and any cell that it names must agree with the move."""
    if part.problem:
        return part
    if part.near is not None and not _is_within_reach(part, part.near, moves):
        return doubtful(part, "stray_number")
    for move in moves[:1]:
        if _may_be_a_remark(part, move):
            return doubtful(part, "not_understood")
        written_first = part.deed.start < move.deed.start and part.deed.revision == move.deed.revision
        meant_first = part.kind in FLIGHTS or "then" in move.deed.openers or part.deed.footing == Footing.TOLD
        if written_first and meant_first and "first" not in move.deed.openers and not move.deed.heading:
            return doubtful(part, "move_after_action")
    return part


def _may_be_a_remark(part: Part, move: Part) -> bool:
    """`Опять перехват... Бегу на 7` and `Бегу на 7. Обидный перехват` may speak of the last round."""
    deed = part.deed
    if part.pointed or deed.form not in ("noun", "base") or deed.sentence == move.deed.sentence:
        return False
    before = deed.sentence < move.deed.sentence and deed.revision == move.deed.revision
    in_order = deed.openers or deed.heading or "first" in move.deed.openers
    return (before and not in_order) or bool(deed.find(WORD, "name"))


def _is_within_reach(part: Part, cell: int, moves: list[Part]) -> bool:
    """With no move, `бросаю с 7` says where one stands, but `подбор на 7` may hide a move."""
    if not moves or moves[0].problem:
        return part.kind == "shoot"
    return abs(cell - int(moves[0].target)) <= (0 if part.kind == "shoot" else 1)
