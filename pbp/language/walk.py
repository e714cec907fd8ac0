"""One sentence, clause by clause: whose deeds it tells of, and how surely."""

from pbp.language.audit import Heard
from pbp.language.continuity import ceiling
from pbp.language.findings import Findings
from pbp.language.fragments import HERE_AND_NOW
from pbp.language.government import governed
from pbp.language.hindsight import fills_in_none, reconsider
from pbp.language.moods import Condition, Mood
from pbp.language.parts import Deed, Doubt, Footing
from pbp.language.phrases import HEADS, deeds_of
from pbp.language.sentences import PADDING, Clause, Sentence
from pbp.language.text.tokens import Term

_NOTED = ("first", "also", "same", "instead_of")
_NOT_NOW_OR_NOT_MINE = ("was", "second")
_NO_CONTENT = PADDING | {"oops"}
_UNSETTLING = ("joke", "vague", "tentative", "same", "repeat", "roundabout")
_WISHES = ("хоч", "собира", "планир", "want", "wanna", "plan")
_BEFORE = ("before", "прежде чем", "перед тем как", "до того как")
_ONLY = ("просто", "только", "лишь", "just", "only", "simply")


class Walk:
    """Through the clauses of one sentence."""

    def __init__(self, narrative: Findings, sentence: Sentence, clauses: list[Clause]) -> None:
        self._narrative, self._voice, self._sentence, self._clauses = (
            narrative,
            narrative.voice,
            sentence,
            clauses,
        )
        self._near_deed = not {term.role for term in sentence.terms}.isdisjoint(HEADS)
        self._near_action = narrative.short or self._near_deed
        self._mood = Mood(
            aside=any(not clause.concepts.isdisjoint(("offtopic", "later")) for clause in clauses)
        )
        self._last_verb: Deed | None = None
        self._wished = False

    def run(self) -> list[Condition]:
        found: list[list[Deed]] = []
        conditions: list[Condition] = []
        in_condition = False
        for place, clause in enumerate(self._clauses):
            words = governed(clause)
            if in_condition and clause.openers in (("and",), ("or",)):
                conditions[-1].words.extend(words)
            elif in_condition := clause.is_condition and bool(words):
                conditions.append(Condition(clause, place, words))
            if in_condition:
                self._note_condition(clause)
                found.append([])
                continue
            # `стреляю, ну или ...`: mere padding does not part a clause from the one before it.
            padded = place > 1 and clause.opens_with("or", "else") and not self._clauses[place - 1].said
            before = found[-2 if padded else -1] if found else []
            found.append(self._clause(clause, words, before))
        for condition in conditions:
            condition.lay_on(condition.governs(self._clauses, found))
        if self._sentence.terms[0].word in _BEFORE:
            _put_first([deed for deeds in found for deed in deeds])
        return conditions

    def _note_condition(self, clause: Clause) -> None:
        narrative = self._narrative
        if not self._mood.is_plainly_elsewhere(clause):
            revision = narrative.corrections.revision
            narrative.present.append(
                Heard(clause, narrative.sentence, revision, [], narrated=False, whose="")
            )

    def _clause(self, clause: Clause, words: list[Term], before: list[Deed]) -> list[Deed]:
        narrative, corrections = self._narrative, self._narrative.corrections
        if not fills_in_none(clause, words, before):
            corrections.note(clause)
        deeds = self._deeds(clause, words, before)
        self._mood.apply(clause, deeds, self._voice)
        if not clause.concepts.isdisjoint(_UNSETTLING):
            self._note_doubts(clause)
        if clause.said:
            self._hear(clause, deeds)
        if "same" in clause.concepts and narrative.deeds:
            narrative.deeds[-1].openers += ("same",)
        reconsider(
            clause,
            deeds,
            before,
            [deed for deed in narrative.deeds[-4:] if deed.sentence == narrative.sentence],
        )
        if self._wished and clause.opens_with("but") and "first" not in clause.concepts:
            # `Хочу на 10, но далеко`
            for deed in before:
                deed.lower(Footing.FAINT)
        self._wished = "intend" in clause.concepts and any(
            term.concept == "intend" and term.word.startswith(_WISHES) for term in words
        )
        deeds = [deed for deed in deeds if deed.footing]
        if before and words and not any(deed.footing == Footing.FIRM for deed in deeds):
            # What fills in the field was not understood, so the field still wants its answer.
            before[-1].heading = False
        for deed in deeds:
            deed.openers = (*clause.openers, *(noted for noted in _NOTED if noted in clause.concepts))
            if deed.head and deed.form == "gerund" and deed.head.word.split()[0].endswith(("в", "вшись")):
                # `пасую, сместившись на 6`
                deed.openers += ("first",)
            if any(term.word in _ONLY for term in clause.terms[:3]):
                deed.openers += ("only",)
            deed.sentence, deed.alone = narrative.sentence, len(self._clauses) == 1
            corrections.stamp(deed)
        if clause.opens_with("or", "else"):
            for deed in [
                *(before[-1:] if clause is not self._clauses[0] else narrative.just_before()),
                *deeds,
            ]:
                deed.hedged = True
        elif (
            clause.opens_with("where")
            and before
            and before[-1].head
            and not before[-1].find("number", "name")
            and not any(deed.is_ordered for deed in deeds)
        ):
            # `отбор там, где будет Лёня`
            before[-1].hedged = True
        narrative.deeds += deeds
        return deeds

    def _note_doubts(self, clause: Clause) -> None:
        narrative, corrections = self._narrative, self._narrative.corrections
        span = clause.terms[0].start, clause.terms[-1].end
        # A joke takes back only what came before it.
        joking = "joke" in clause.concepts and (
            self._near_deed or any(deed.head for deed in narrative.deeds[-9:])
        )
        if (joking or "vague" in clause.concepts) and self._mood.time != "later":
            narrative.doubts.append(Doubt("vague", *span))
        if "tentative" in clause.concepts:
            narrative.gaps.append(Doubt("vague", *span))
        if "same" in clause.concepts and not corrections.revision:
            # `На 2, остальное так же`: the rest is in another post.
            narrative.gaps.append(Doubt("vague", *span))
        repeats = "repeat" in clause.concepts and bool(narrative.deeds)
        if (repeats or "roundabout" in clause.concepts) and not self._mood.is_elsewhere(clause):
            narrative.hints.append(Doubt("not_understood", *span))

    def _hear(self, clause: Clause, deeds: list[Deed]) -> None:
        if self._mood.is_plainly_elsewhere(clause):
            return
        narrative = self._narrative
        forms = {term.form for term in clause.terms}
        narrated = self._voice.subject == "hero" or clause.openers == ("dash", "and")
        whose = self._voice.whose(clause, forms)
        heard = Heard(clause, narrative.sentence, narrative.corrections.revision, deeds, narrated, whose)
        narrative.present.append(heard)
        if not self._is_explained(clause, forms):
            narrative.heard.append(heard)

    def _is_explained(self, clause: Clause, forms: set[str]) -> bool:
        """It seems to be about someone or something else, or a mere idea."""
        voice = self._voice
        if voice.subject == "other" or (voice.subject == "thing" and voice.stated):
            return True
        if clause.opens_with("that", "where", "because") or self._mood.is_elsewhere(clause):
            return True
        if not forms.isdisjoint(_NOT_NOW_OR_NOT_MINE) and any(
            term.form in _NOT_NOW_OR_NOT_MINE and not term.negated for term in clause.terms
        ):
            return True
        first = clause.terms[0]
        states = voice.subject != "hero" and any(term.word in HERE_AND_NOW for term in clause.terms)
        if states and not any(term.role in HEADS for term in clause.terms):
            return True
        advised = first.form == "dative" and "infinitive" in forms
        if (
            first.concept == "name"
            and (first.form == "nominative" or advised)
            and voice.who not in first.people
        ):
            # `Немец 2 за укрытием`, `Гарету стоит стрелять`
            return "first" not in forms
        # `мяч лежит на 6`
        is_subject = first.role == "thing" and first.form == "noun"
        return is_subject and any(term.form == "third" for term in clause.terms[1:2])

    def _deeds(self, clause: Clause, words: list[Term], before: list[Deed]) -> list[Deed]:
        voice = self._voice
        core = [term for term in words if term.concept not in _NO_CONTENT]
        if not core or (core[0].concept == "label" and all(term.concept == "label" for term in core)):
            voice.subject = "" if core else voice.subject
            return []
        if len(core) == 1 and self._is_call(core[0], clause, before):
            return []
        if "addressee" in clause.concepts or "you" in clause.concepts:
            voice.name_the_addressee(words)
        if (
            voice.subject == "other"
            and not voice.addressed
            and clause.opens_with("but")
            and words[0].form == "base"
        ):
            # `Lenya will block, so feint to 6`
            voice.subject = ""
        outer = voice.subject, voice.topic
        deeds = deeds_of(words, voice, near_action=self._near_action)
        for deed in deeds:
            deed.lower(ceiling(deed, clause, self._last_verb, self._narrative))
        self._last_verb = next((deed for deed in reversed(deeds) if deed.head), None)
        if clause.opens_with("that", "where", "because", "purpose"):
            voice.subject, voice.topic = outer
        if voice.addressed and voice.subject == "other":
            self._narrative.advised_in = self._narrative.sentence
        return deeds

    def _is_call(self, term: Term, clause: Clause, before: list[Deed]) -> bool:
        """A name alone in its clause calls to that person, unless it is the target of a deed next to it."""
        voice = self._voice
        if term.concept != "name" or term.link or term.form not in ("nominative", ""):
            return False
        if clause.opens_with("that", "where", "because"):
            # `как Маша и просила`
            return True
        if voice.who not in term.people:
            listed = bool(before) and clause.opens_with("and", "or", "but", "colon", "dash", "bracket")
            told = any(term.form == "second" for each in self._clauses[1:2] for term in each.terms)
            if listed or (self._narrative.corrections.is_pending and not told) or not voice.is_callable(term):
                return False
            # `Run to 9, Masha!` is advice, but in `run to 9, Masha, pass to me` the run is not.
            advice = len(self._clauses) == 2 and self._sentence.ending == "exclaim"
            for deed in before:
                if deed.form in ("base", "noun", ""):
                    deed.lower(Footing.NONE if advice else Footing.FAINT)
            voice.addressed = voice.last_addressed = term.people
        topic = voice.topic
        voice.take_subject([term], None)
        if voice.addressed and len(self._clauses) > 1:
            # Whoever is spoken to does not become the one spoken of.
            voice.topic = topic
        return True


def _put_first(deeds: list[Deed]) -> None:
    """`Прежде чем стрелять, ложусь` tells its deeds in reverse."""
    for deed in deeds[1:]:
        deed.openers += ("first",)
