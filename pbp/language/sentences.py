"""Sentences and clauses, and which of them are speech, a marked order or under a broken tag."""

from dataclasses import dataclass, field

from pbp.language.lexicon.morphology import FINITE
from pbp.language.lexicon.vocabulary import LINKS
from pbp.language.text.tokens import PUNCTUATION, WORD, Term

CORRECTIONS = frozenset({"correction", "retraction"})
PADDING = frozenset({"filler", "cheer", "gm", "also", "now", "praise"})
_ENDS = frozenset({"paragraph", "line", "question", "exclaim", "stop"})
_TAGS = frozenset({"mark_open", "mark_close", "unclosed", "unopened"})
_BREAKS = frozenset({"comma", "colon", "dash", "bracket", "smile"})
_JOINERS = CORRECTIONS | {
    "and",
    "but",
    "then",
    "or",
    "else",
    "if",
    "when",
    "because",
    "that",
    "where",
    "purpose",
}
_BEFORE_MARK = CORRECTIONS | {"my", "filler", "now", "counted", "figure", "number", "gm", "article"}
_LONGEST_MARK = 6
_LONGEST_TITLE = 2
"""This many words in quotation marks are a name for something, not speech."""


@dataclass(slots=True, eq=False)
class Clause:
    terms: list[Term] = field(default_factory=list)
    openers: tuple[str, ...] = ()
    """The concepts of the punctuation and conjunctions that lead into it."""
    start: int = 0
    concepts: set[str] = field(default_factory=set)
    said: set[str] = field(default_factory=set)
    """Its concepts, without those that only pad it out."""

    def opens_with(self, *concepts: str) -> bool:
        openers = self.openers
        if not openers:
            return False
        return openers[0] in concepts or (len(openers) > 1 and not set(openers).isdisjoint(concepts))

    @property
    def is_condition(self) -> bool:
        return "if" in self.openers or "when" in self.openers


@dataclass(slots=True)
class Sentence:
    terms: list[Term] = field(default_factory=list)
    ending: str = ""
    paragraph: int = 0
    spoken: bool = False
    marked: bool = False
    broken: bool = False
    """It may stand inside a quote or strike tag that lacks its other half."""

    def clauses(self) -> list[Clause]:
        clauses = [Clause(start=self.terms[0].start)]
        for term in self.terms:
            clause = clauses[-1]
            if term.concept == WORD:
                clause.terms.append(term)
                continue
            if term.word in ("тогда", "то", "дальше") and clause.terms and _is_unfinished(clause):
                # `надо было тогда стрелять`
                continue
            if (
                term.word == "потом"
                and term is self.terms[-1]
                and any(word.word.startswith(("буд", "остав")) for word in clause.terms)
            ):
                # `Стрелять буду потом`
                term.concept = "later"
            if term.word == "пока" and clause.terms:
                # `Стрелять пока не буду` and `я пока жду` have no second clause.
                term.concept = "filler" if _is_for_now(clause) else term.concept
            if term.concept == "oops" and clause.terms and clause.terms[-1].concept in ("name", "number"):
                # `в немца 2 ой в немца 1`
                term.concept = "correction" if term is not self.terms[-1] else "filler"
            if term.concept in _BREAKS or term.concept in _JOINERS:
                if clause.terms:
                    if term.concept in ("colon", "dash", "bracket") and clause.terms[-1].concept in LINKS:
                        continue
                    clauses.append(clause := Clause())
                # `What:` is the title of a field.
                titled = term.concept == "colon" and clause.opens_with("that", "where")
                clause.openers = (*(() if titled else clause.openers[-4:]), term.concept)
                clause.start = term.start
            elif _opens_clause(term, clause):
                clauses.append(Clause([term], ("then" if clause.is_condition else "comma",), term.start))
            else:
                clause.terms.append(term)
        for clause in clauses:
            clause.concepts = {term.concept for term in clause.terms}
            clause.said = clause.concepts - PADDING
        return clauses


def _is_unfinished(clause: Clause) -> bool:
    return clause.terms[-1].concept in ("was", "would", "can", "I", "not", "intend")


def _is_for_now(clause: Clause) -> bool:
    return not any(term.form in FINITE for term in clause.terms[-6:])


def _opens_clause(term: Term, clause: Clause) -> bool:
    """People leave out the comma in `if I get the ball I shoot` and `при промахе подбираю`."""
    if term.concept == "without" and clause.terms and clause.terms[-1].concept in ("number", "name"):
        # `на 6 без финта`
        return not clause.is_condition
    if term.concept == "I" and term.word.isascii():
        return len(clause.terms) > 1 and (clause.is_condition or any(word.role for word in clause.terms[-4:]))
    if term.form == "first" and term.role and clause.is_condition and clause.terms:
        return clause.terms[-1].concept not in ("I", "not", "filler", "also")
    # `при удачном пасе бросок`
    follows_a_case = clause.is_condition and bool(clause.terms) and clause.terms[-1].form == "oblique"
    return follows_a_case and term.role == "action" and term.form == "noun" and len(clause.terms) <= 2


def split(terms: list[Term]) -> list[Sentence]:
    sentences: list[Sentence] = []
    paragraph = 0
    start = 0
    for index, term in enumerate([*terms, Term("line", "", 0, 0)]):
        if term.concept in ("line", "paragraph"):
            sentences += _line(terms[start:index], paragraph)
            paragraph += term.concept == "paragraph"
            start = index + 1
    _flag_tags(sentences)
    _flag_marks(sentences)
    return [sentence for sentence in sentences if sentence.terms]


def _line(terms: list[Term], paragraph: int) -> list[Sentence]:
    _stop_at_smiles(terms)
    sentences = [Sentence(paragraph=paragraph)]
    for term, spoken in zip(terms, _speech(terms), strict=True):
        last = sentences[-1]
        if term.concept in _ENDS:
            last.ending = last.ending or term.concept
        elif term.concept != "quote":
            if last.ending or spoken != last.spoken or term.concept in _TAGS:
                sentences.append(last := Sentence(paragraph=paragraph, spoken=spoken))
            last.terms.append(term)
    return [sentence for sentence in sentences if sentence.terms]


def _stop_at_smiles(terms: list[Term]) -> None:
    """People end a sentence with one: `Пропускаю ход)) А зомби заразные?`."""
    opened = False
    for index in [index for index, term in enumerate(terms[:-1]) if term.concept in ("smile", "bracket")]:
        term, following = terms[index : index + 2]
        smiles = term.concept == "smile" or (not opened and not term.word.strip(")"))
        opened = "(" in term.word or (opened and ")" not in term.word)
        if smiles and following.capital and following.concept != "name":
            term.concept = "stop"


def _speech(terms: list[Term]) -> list[bool]:
    """For each term of a line, whether a character says it."""
    spoken = [False] * len(terms)
    marks = [index for index, term in enumerate(terms) if term.concept in ("quote", "dash", "colon")]
    opened = None
    dialogue = speaking = False
    since = 0
    for index in marks:
        term, before = terms[index], terms[index - 1].concept if index else ""
        if term.concept == "quote":
            if opened is None:
                opened = index if term.word not in "»”" else None
                continue
            inside = terms[opened + 1 : index]
            lead = [earlier.concept for earlier in terms[max(opened - 2, 0) : opened]]
            title = len(inside) <= _LONGEST_TITLE and not {"colon", "say"} & set(lead) and opened > 0
            if not any(
                earlier.concept == "mark" for earlier in terms[max(opened - _LONGEST_MARK, 0) : opened]
            ) and not (title and not any(word.concept in PUNCTUATION for word in inside)):
                spoken[opened:index] = [True] * (index - opened)
            opened = None
        elif opened is None and term.concept == "colon":
            if any(earlier.concept == "say" for earlier in terms[max(index - 3, 0) : index]):
                index += 1
                while index < len(terms) and terms[index].concept not in _ENDS | {"quote", "colon", "dash"}:
                    spoken[index] = True
                    index += 1
        elif opened is None:
            opens = index == 0 and _is_dialogue(terms)
            if opens or (before in _ENDS | {"comma", "colon"} and (dialogue or _opens_speech(terms, index))):
                if speaking:
                    spoken[since:index] = [True] * (index - since)
                dialogue, speaking, since = True, not speaking, index
    for start in (since if speaking else None, opened):
        if start is not None:
            spoken[start:] = [True] * (len(terms) - start)
    return spoken


def _is_dialogue(line: list[Term]) -> bool:
    """A dash also opens an item of a list, but that has no closing mark and no author's words after it."""
    concepts = {term.concept for term in line}
    return bool(concepts & {"exclaim", "question", "say"}) or ("stop" in concepts and line[0].word != "-")


def _opens_speech(line: list[Term], dash: int) -> bool:
    before = [term.concept for term in line[max(dash - 4, 0) : dash]]
    capital = dash + 1 < len(line) and line[dash + 1].capital
    return capital and "mark" not in before and (before[-1] == "stop" or "say" in before)


def _flag_tags(sentences: list[Sentence]) -> None:
    unopened = [index for index, sentence in enumerate(sentences) if sentence.terms[0].concept == "unopened"]
    broken = marked = False
    for index, sentence in enumerate(sentences):
        tag = sentence.terms[0].concept
        if tag in _TAGS:
            del sentence.terms[0]
            broken |= tag == "unclosed"
            marked = tag == "mark_open" or (marked and tag != "mark_close")
        sentence.broken = broken or bool(unopened and index < unopened[-1])
        sentence.marked = marked


def _flag_marks(sentences: list[Sentence]) -> None:
    """`Order:` marks the rest of its paragraph, or the next paragraph if it stands alone."""
    paragraph = None
    waiting = False
    for index, sentence in enumerate(list(sentences)):
        if waiting and sentence.terms:
            paragraph, waiting = sentence.paragraph, False
        sentence.marked |= sentence.paragraph == paragraph
        if not sentence.spoken and (cut := _mark_end(sentence)):
            # A correction that announces a new order stays with it.
            kept = [term for term in sentence.terms[:cut] if term.concept in CORRECTIONS]
            waiting = cut == len(sentence.terms)
            sentences[index].terms = kept + sentence.terms[cut:]
            sentence.marked, paragraph = True, sentence.paragraph


def _mark_end(sentence: Sentence) -> int:
    terms = sentence.terms
    for index, term in enumerate(terms):
        if term.concept != "mark":
            continue
        lead = terms[index - 1].concept if index else "comma"
        opens = lead in _BEFORE_MARK | _BREAKS
        for end, following in enumerate(terms[index + 1 : index + _LONGEST_MARK], index + 1):
            if following.concept == "colon" or (following.concept == "dash" and opens):
                # `Order of play:` and `заявку кину завтра:` only speak of orders.
                between = terms[index + 1 : end]
                return (
                    0
                    if any(word.concept in (WORD, "later", "earlier", "was", "name") for word in between)
                    else end + 1
                )
        if (
            opens
            and not sentence.ending
            and all(other.concept in _BEFORE_MARK | LINKS | {"mark"} for other in terms)
        ):
            return len(terms)
        if index == 0 and len(terms) > 1 and terms[1].role == "action":
            return 1
    return 0
