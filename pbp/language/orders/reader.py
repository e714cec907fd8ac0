"""A post's live words as a sure order, a likely one, a question or nothing."""

from collections.abc import Sequence
from dataclasses import replace

from pbp.language.lexicon.labelling import Lexicon
from pbp.language.lexicon.names import names_of
from pbp.language.lexicon.term import Term
from pbp.language.lexicon.vocabulary import vocabulary_of
from pbp.language.orders.allusions import ALLUDING, attempt, repetition, withdrawal
from pbp.language.orders.assembly import OPEN, assembled, corrects
from pbp.language.orders.certainty import is_sure, with_headings
from pbp.language.orders.clauses import clauses, without_speech
from pbp.language.orders.marks import form_lines, in_character, marked_span, with_marks
from pbp.language.orders.matching import Match, matches
from pbp.language.orders.near_misses import near_miss
from pbp.language.orders.objections import objections
from pbp.language.orders.parts import Part, part_of
from pbp.language.orders.patterns import Grammar, grammar_of
from pbp.language.orders.questions import question, quoted, readings
from pbp.language.orders.rules import Rules
from pbp.language.orders.salience import standing_out
from pbp.language.orders.voice import Voiced, voiced
from pbp.language.reading import Cast, Problem, Reading

MAX_CHARACTERS = 200_000
MAX_DEEDS = 200
_NOTHING = Reading("none")
_MARKS = ("mark", "order_mark")
_OUTSIDE = ("ooc", "mark", "be")


def read_post(text: str, who: str, cast: Cast, rules: Rules) -> Reading:
    vocabulary = vocabulary_of(rules.package, cast.vocabulary)
    if len(text) > MAX_CHARACTERS:
        return _unclear(Problem("too_long", details={"limit": MAX_CHARACTERS}))
    if rules.is_exact(text.strip()):
        return Reading("ok", text.strip(), spans=((0, len(text)),))
    terms = Lexicon(vocabulary, names_of(cast.people, rules.package), who, rules.foes).terms(text)
    post = _Post(text, grammar_of(rules.package), replace(rules, values={"me": (who,), **rules.values}))
    reading = post.read(with_marks(without_speech(terms)))
    if reading.order and any(term.concept == "broken" for term in terms):
        doubt = Problem(
            "broken_tag", quoted(text, reading.spans[0][0], reading.spans[-1][1]), (reading.order,)
        )
        return replace(reading, status="unclear", order=None, problems=(doubt,))
    return reading


def _unclear(problem: Problem, spans: tuple[tuple[int, int], ...] = ()) -> Reading:
    return Reading("unclear", problems=(problem,), spans=spans)


class _Post:
    def __init__(self, text: str, grammar: Grammar, rules: Rules) -> None:
        self._text, self._grammar, self._rules = text, grammar, rules

    def read(self, everything: list[Term]) -> Reading:
        terms = in_character(everything)
        if span := marked_span(terms):
            reading = self._marked(terms[span[0] : span[1]], terms[span[1] :])
            if reading.status != "none":
                return reading
        reading = self._passage(terms, marked=False)
        if reading.order and not reading.sure and (form := form_lines(terms)):
            alone = self._passage(form, marked=True)
            reading = alone if alone.order == reading.order else reading
        if reading.status != "none":
            return replace(reading, sure=reading.sure and len(terms) == len(everything))
        if len(terms) < len(everything) and any(term.concept in _MARKS for term in everything):
            # Some write their orders out of character, and some only speak of them there.
            aside = self._passage([term for term in everything if term.concept not in _OUTSIDE], marked=False)
            if aside.order:
                quote = quoted(self._text, aside.spans[0][0], aside.spans[-1][1])
                return _unclear(Problem("out_of_character", quote, (aside.order,)), aside.spans)
        if not any(term.concept in ALLUDING for term in everything):
            return reading
        voices = voiced(clauses(everything))
        for code, clause in (("withdrawal", withdrawal(voices)), ("repeat", repetition(voices))):
            if clause:
                return self._ask(code, clause.terms or everything)
        return reading

    def _marked(self, order: list[Term], rest: list[Term]) -> Reading:
        """A marked order outranks the rest of its post, but for a correction that comes after it."""
        after = voiced(clauses(rest))
        plain = self._passage(order, marked=True)
        if any(corrects(voice) or (voice.clause.concepts & OPEN and not voice.is_talk) for voice in after):
            whole = self._passage(order + rest, marked=True)
            plain = replace(plain, sure=False) if whole.order == plain.order else whole
        elif plain.sure and self._passage(rest, marked=False).order not in (None, plain.order):
            plain = replace(plain, sure=False)
        if plain.status == "none":
            voices = voiced(clauses(order))
            if not all(voice.is_talk for voice in voices) or any(term.role for term in order):
                plain = self._ask("repeat" if repetition(voices) else "not_understood", order)
        return replace(plain, marked=True)

    def _ask(self, code: str, terms: Sequence[Term], offered: tuple[str, ...] = ()) -> Reading:
        span = terms[0].start, terms[-1].end
        return _unclear(Problem(code, quoted(self._text, *span), offered), (span,))

    def _parts(self, found: Sequence[Match], voices: Sequence[Voiced]) -> list[Part]:
        values = self._rules.values
        return [part_of(match, voices[match.clause], values) for match in found if match.says_something]

    def _passage(self, terms: list[Term], marked: bool) -> Reading:
        voices = voiced(clauses(terms))
        deeds = sum(term.is_head for voice in voices for term in voice.live)
        if deeds > MAX_DEEDS or len(every := matches(voices, self._grammar)) > MAX_DEEDS:
            return _unclear(Problem("too_many", details={"limit": MAX_DEEDS}))
        found = every if marked else standing_out(every, voices)
        written = self._parts(found, voices)
        parts = assembled(written, voices, self._grammar, self._rules)
        if not parts:
            if vague := attempt(voices):
                return self._ask("vague", vague.terms)
            if nearly := near_miss(every, voices, self._grammar):
                return self._ask("not_understood", terms, readings(self._parts(nearly, voices), self._rules))
            return _NOTHING
        spans = tuple(sorted((part.start, part.end) for part in written))
        order = (
            None if any(part.problem for part in parts) else self._rules.arrange([one.text for one in parts])
        )
        if not order:
            reading = _unclear(question(self._text, parts, self._rules), spans)
        elif objection := next(objections(voices, found, parts, self._grammar), None):
            # Agreeing to the order that one has just taken back would be a slip.
            reading = self._ask(*objection, offered=() if objection[0] == "withdrawal" else (order,))
        else:
            sure = is_sure(with_headings(terms, voices, self._grammar.headings), voices, found, marked)
            reading = Reading("ok", order, spans=spans, sure=sure)
        opening = voices[: written[0].clause + 1]
        amends = any(corrects(voice) and "order_mark" not in voice.clause.openers for voice in opening)
        return replace(
            reading,
            amends=amends or any(voice.clause.concepts & {"also", "same"} for voice in voices),
            fragment=parts[0].options if len(parts) == 1 and parts[0].is_fragment else (),
        )
