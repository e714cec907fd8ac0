"""Dice that a player asks for in a sentence: «кидаю 2к10», "I roll d20+5".

Patterns match folded text, in which every dash is a hyphen.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pbp.dice.comments import CHANGES_RESULT, IN_SECRET
from pbp.dice.limits import MAX_LENGTH
from pbp.dice.spelling import DIE, ROLL_START, fold, in_brackets, pattern

_CONTEXT = 200
"""How far from a verb its sentence is read, which keeps the cost linear."""
_MAX_COMMENT = 40

_WORD = r"[^\W\d]{1,25}"
_SPELLED_OUT = (
    r"(?:два|две|три|четыре|пять|шесть|семь|восемь|девять|десять|пару|несколько|дважды|трижды"
    r"|[0-9]+ (?:кубик|куб|кост|дайс|раз|dice|times)\w{0,3}|с преимуществом|с помехой"
    r"|two|three|four|five|six|seven|eight|nine|ten|pair|couple|several|both|twice"
    r"|(?:with )?(?:dis)?adv\w{0,6})"
)
"""Words before a die that change the roll."""
_CHANGES_ROLL = pattern(rf"\b{_SPELLED_OUT}\b")
_ADVERBS = r"(?:(?:also|now|just|then|first|still|quickly|secretly|privately) )?"
_RUSSIAN = pattern(
    r"\b(?:(?:кидаю|бросаю|кину|брошу|прокидываю|прокину|пробрасываю|роллю|ролю|катаю)(?:-ка)?"
    r"|(?:делаю|сделаю) (?:бросок|проверку|спасбросок))"
    r"(?:,? (?:я|ещё|также|тогда|теперь|сразу|снова|пожалуй"
    r"|свой|свои|один|кубики?|кубы?|кост[ьи]|дайсы?),?){0,3}"
    rf"(?P<purpose> (?:на|за|для|проверк|спас|атак|урон|инициатив)[^\W\d]{{0,20}}(?: {_WORD}){{0,3}}?"
    rf"| {_SPELLED_OUT}(?: {_WORD})?|(?: {_WORD}){{1,2}}(?=:))??"
    rf"(?:[:,]| -)? ?(?<!\w)(?={ROLL_START})"
)
_ENGLISH = pattern(
    rf"\b(?:(?:i(?:['’]?ll| will| shall|(?:['’]?m| am) (?:going to|gonna))?|let me|(?P<joined>and|then))"
    rf" {_ADVERBS}roll|i(?:['’]?m| am) {_ADVERBS}rolling|(?P<bare>rolling)|i throw(?= (?:a )?{DIE}))"
    rf"(?P<purpose> {_SPELLED_OUT}|(?: (?:for|to|my|an?))?"
    rf"(?: (?!(?:the|my|an?|at|with|than|no|not|like|eyes)\b){_WORD}){{1,3}}?)??"
    rf"(?: (?:an?|the|my|one|another|with|for))?(?:[:,]| -)? ?(?<!\w)(?={ROLL_START})"
)
_HEADING = pattern(rf"(?m)^\W{{0,4}}(?:roll|бросок)(?P<purpose>(?: {_WORD}){{1,4}})?: ?(?={ROLL_START})")

# An exclamation mark after a die is an explosion if the sentence goes on.
_SENTENCE_END = re.compile(
    r"\n|$|(?<!\bvs)(?<!\bVS)[.…?][.…?!]*(?!\w)|(?<=[\w%)])(?<!\d)!+"
    r"|!+(?=[?.)]*(?: *$| *\n| +[A-ZА-ЯЁ—«\"]))"
)
_CLAUSE_END = pattern(r"[,;:(]| - ")
_NOT_MEANT = pattern(
    r"\bне (?:я )?$|\b(?:вчера|прошл(?:ый|ом)|следующ(?:ий|ем)|yesterday|(?:last|next) (?:turn|time|round)"
    r"|если|когда|раньше|обычно|всегда|часто|иногда|например|допустим|зачем|почему|будто|типа"
    r"|if|when|whenever|unless|whether|usually|normally|always|never|sometimes|suppose|say|why|before)\b"
    r"(?!.* (?:и|а|но|то|поэтому|and|but|so|then)\b)"
    r"|\b(?:do|did|should|can|could|may|shall|must) $"
)
_ADVICE = pattern(
    r"\b(?:you|your|try|use|type|write|say|says|said|like|example|e\.g|don['’]t|not"
    r"|ты|вы|тебе|вам|не|(?:на)?пиши(?:те)?|используй(?:те)?|команд\w+|например|можно|надо|нужно)\b"
)
_EXAMPLE = pattern(r"\b(?:например|допустим|пример|for example|example|(?:на)?пиши(?:те)?)[,:] *$")
_FIRST_PERSON = pattern(
    r"\bi\b(?!.*\b(?:you|he|she|they|should|would|could|can|must|never|not|\w+n['’]t|used to)\b)"
)
_OPENING_WORDS = pattern(r"\W*(?:(?:ok|okay|so|now|and|also|then|just|alright) )*$")
_STATEMENT = pattern(r"[^,;]*\b(?:is|was|isn['’]t|gives?|gave|would|means|takes|seems|sounds|feels|beats)\b")
_FURTHER_QUESTION = pattern(
    r"(?:[,;:]| -) (?:что|кто|вижу|есть ли"
    r"|what|who|do i (?:see|hear)|is there|any\w+)\b"
)
_RESULT = pattern(
    r"(?<![<>!])(?:=|->|=>|→) ?[-(\[]?[0-9]|[0-9%f]: ?[0-9]+\b"
    r"|\b(?:выпал[оаи]?|выпадает|получ(?:аю|ил\w*|ается)"
    r"|результат|итого?|got|gets?|getting|rolled|result|total(?: of)?)[: -]+(?:an? )?[0-9]+\b"
)
_UNDECIDED = pattern(
    r"^[^,;]*\b(?:или нет|or not|next (?:turn|time|round)|в следующ(?:ий|ем) (?:раз|ход|раунд))"
)
_NEXT_ROLL = pattern(
    rf"(?:[,;]? (?:и|а|and|then|потом|затем|ещё|also)|[,;](?= ))"
    rf"(?: (?:then|потом|затем|ещё))? (?:an? )?(?={ROLL_START})"
)
_THEN = pattern(r"(?:(?:and|then|now|i|will|и|а|потом|затем|я|результат|его) )*")
_SECRET_AHEAD = pattern(rf"\b(?:{IN_SECRET})\b|^\W*[/!](?:w|whisper)\b")
_DOUBT = pattern(r"\b(?:нет|точнее|вернее|то есть|ой|no|i mean|sorry|rather|wait)$")
_PURPOSE = pattern(r"(?:на|за|для|for|to|on) |(?:урон|атак|damage|attack)")
_PURPOSE_END = pattern(r"[,;:.!()]| - | (?:и|а|но|and|but|then)\b")


@dataclass(frozen=True)
class Asked:
    at: int
    text: str
    """The roll, and the words after it."""
    purpose: str = ""
    """Words before the roll that say what it is for."""
    doubtful: bool = False
    """It is a request, but what it asks for is in doubt."""


@dataclass(frozen=True)
class _Sentence:
    """The folded words around a verb."""

    before: str
    after: str
    following: str
    is_question: bool

    @classmethod
    def around(cls, text: str, start: int, end: int) -> "_Sentence":
        before = text[max(0, start - _CONTEXT) : start]
        # The letter stands for the verb, so that the end of the slice is not taken for a sentence's.
        stops = [stop.end() for stop in _SENTENCE_END.finditer(before + "A") if stop[0]]
        after = text[end : end + MAX_LENGTH + _CONTEXT]
        stop = _SENTENCE_END.search(after)
        assert stop
        words = fold(after[: stop.start()])
        return cls(
            fold(before[max(stops, default=0) :]),
            words,
            fold(after[stop.end() :]).lstrip(),
            "?" in after[stop.start() : stop.end() + 1] and not _FURTHER_QUESTION.search(words),
        )

    @property
    def clause(self) -> str:
        return _CLAUSE_END.split(self.before)[-1]

    @property
    def is_idle(self) -> bool:
        """A question, a quotation or an example."""
        before = self.before
        quoted = before.count('"') % 2 or any(before.rfind(a) > before.rfind(b) for a, b in ("«»", "“”"))
        return bool(self.is_question or quoted or _EXAMPLE.search(before))


def opens_line(text: str, start: int) -> bool:
    return not text[max(0, start - 4) : start].rpartition("\n")[2].strip(" -*•")


def is_meant(text: str, start: int, end: int) -> bool:
    """Whether a command in the middle of a line is given, and not talked about."""
    sentence = _Sentence.around(text, start, end)
    return not (sentence.is_idle or _ADVICE.search(sentence.clause))


def follows_secrecy(text: str, at: int) -> bool:
    """As in «Тайно кидаю к20» and `/w gm [[1d20]]`."""
    before = _Sentence.around(text, at, at).before
    return bool(_SECRET_AHEAD.search(re.split(r"\b(?:and|then|but|и|а|но|потом)\b", before)[-1]))


def asked_in_prose(text: str) -> Iterator[Asked]:
    folded = fold(text)
    verbs = [verb for kind in (_RUSSIAN, _ENGLISH, _HEADING) for verb in kind.finditer(folded)]
    verbs.sort(key=re.Match.start)
    for place, verb in enumerate(verbs):
        sentence = _Sentence.around(text, verb.start(), verb.end())
        if _asks(verb, sentence):
            end = verb.end() + len(sentence.after)
            if place + 1 < len(verbs):
                end = min(end, verbs[place + 1].start())
            purpose = text[verb.start("purpose") : verb.end("purpose")].strip()
            if _goes_on(sentence.following):
                yield Asked(verb.end(), text[verb.end() : end], doubtful=True)
            else:
                yield from _rolls(text[verb.end() : end], verb.end(), purpose)


def _goes_on(following: str) -> bool:
    """As in "I roll 1d8. Then I double it." """
    opening = _THEN.match(following)
    return bool(opening and CHANGES_RESULT.match(following.partition("\n")[0], opening.end()))


def _asks(verb: re.Match[str], sentence: _Sentence) -> bool:
    if sentence.is_idle or _NOT_MEANT.search(sentence.clause):
        return False
    if _UNDECIDED.search(sentence.after):
        return False
    if _RESULT.search(sentence.after) or _RESULT.match(sentence.following):
        return False
    form = verb.groupdict()
    if form.get("joined"):
        return bool(_FIRST_PERSON.search(sentence.before))
    if form.get("bare"):
        return bool(_OPENING_WORDS.match(sentence.clause)) and not _STATEMENT.match(sentence.after)
    return True


def _rolls(words: str, at: int, purpose: str) -> Iterator[Asked]:
    """Each roll of «к20 на атаку и 2к6 на урон»."""
    folded = fold(words)
    joints = [joint for joint in _NEXT_ROLL.finditer(folded) if not in_brackets(folded[: joint.start()])]
    corrected = any(_DOUBT.search(folded[: joint.start()]) for joint in joints)
    # A long dash before a number may as well bring in a result as a minus.
    if corrected or re.search(r" — \d", words) or _CHANGES_ROLL.search(fold(purpose)):
        yield Asked(at, words, doubtful=True)
        return
    starts = [0, *(joint.end() for joint in joints)]
    ends = [*(joint.start() for joint in joints), len(words)]
    for start, end in zip(starts, ends, strict=True):
        yield Asked(at + start, _trimmed(words[start:end]), "" if start else purpose)


def _trimmed(words: str) -> str:
    """Without the far end of a long sentence, or a bracket that closes an aside or a smile."""
    if len(words) > MAX_LENGTH:
        words = words.partition(", ")[0]
    depth = 0
    for place, character in enumerate(words):
        depth += (character == "(") - (character == ")")
        if depth < 0:
            return words[:place].strip()
    return words.strip()


def short_comment(words: str) -> str:
    """What a roll is for, if the words after it open by content so."""
    if aside := re.match(rf"\(([^()]{{1,{_MAX_COMMENT}}})\)", words):
        return aside[1].strip()
    folded = fold(words)
    end = _PURPOSE_END.search(folded)
    comment = words[: end.start() if end else None].strip()
    return comment if _PURPOSE.match(folded) and len(comment) <= _MAX_COMMENT else ""
