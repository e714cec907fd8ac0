"""Which matches stand out of a post: the less one says, the fewer unknown words it may be among."""

from collections.abc import Sequence

from pbp.language.lexicon.morphology import FINITE
from pbp.language.lexicon.term import Term
from pbp.language.orders.matching import Match
from pbp.language.orders.voice import Voiced

_TELLING = 3
"""The weight of a match that stands in a post of any length."""
_MOST_STRANGE = 2
"""Unknown words beside a deed that has a target but no subject."""
_SHORT_POST = 8
"""Unknown words in all, among which a deed with no target still stands out."""
_VERB_FORMS = ("first", "base", "third", "past")
_HANDLED = ("friend", "foe", "body")
_OBJECTS = ("word", "post", "mark", "offtopic")


def standing_out(found: Sequence[Match], voices: Sequence[Voiced]) -> list[Match]:
    post = _Post(found, voices)
    fitting = [post.fits_its_clause(match) for match in found]
    kept = [match for match, fits in zip(found, fitting, strict=True) if fits]
    if not any(post.weight(match) >= _TELLING or post.is_a_statement(match) for match in kept):
        kept = kept if post.lets_stand(kept) else []
    # A stray word in the story that leads up to the author's plain deed is no second order.
    own = [one for one in kept if voices[one.clause].is_personal and post.weight(one) >= _TELLING]
    story = voices[own[0].clause].clause.sentence if own else 0
    # Beside a deed that stands, the author's other deeds count whatever words they are among.
    told = {voices[match.clause].clause.sentence for match in kept if post.weight(match) > 1}
    return [
        match
        for match, fits in zip(found, fitting, strict=True)
        for voice in [voices[match.clause]]
        if (fits and kept) or (voice.clause.sentence in told and post.is_a_verb(match))
        if not match.pattern.problem or voice.is_personal or voice.clause.sentence >= story
    ]


def _is_aimed(match: Match) -> bool:
    return sum(bool(spot.term.role) for spot in match.spots) + _is_pointed(match) > 1


def _is_pointed(match: Match) -> bool:
    """A pronoun stands for its target."""
    return bool(match.recalled) and any(spot.term.concept == "him" for spot in match.spots)


class _Post:
    def __init__(self, found: Sequence[Match], voices: Sequence[Voiced]) -> None:
        self._voices = voices
        self._used = {spot.term for match in found for spot in match.spots}
        self._concepts = {term.concept for voice in voices for term in voice.clause.terms}
        self._stating = {voice.clause.sentence for voice in voices if voice.clause.concepts & {"be", "was"}}
        self._muddled = {
            voice.clause.sentence
            for voice in voices
            if voice.is_talk or any(term.is_strange or term.concept == "aside" for term in voice.clause.terms)
        }

    def _rest(self, match: Match) -> list[Term]:
        return [term for term in self._voices[match.clause].clause.terms if term not in self._used]

    def weight(self, match: Match) -> int:
        """A deed of the game or a foe counts twice; any other known word, or the hero's name, once."""
        voice = self._voices[match.clause]
        if not match.says_something:
            return 0
        if match.pattern.problem and len(match.spots) == 1 and not voice.is_personal:
            return 1
        named = voice.subject == "hero" and "me" in self._concepts
        timed = "now" in voice.clause.concepts and match.head.role == "everyday"
        headed = self._voices[max(match.clause - 1, 0)].clause.concepts == {"label"}
        terms = [spot.term for spot in match.spots if spot.term.role or spot.term.concept == "stranger"]
        return (
            named
            + timed
            + _is_pointed(match)
            + 2 * headed
            + sum(1 + (term.role == "deed" or term.concept == "foe") for term in terms)
        )

    def is_a_statement(self, match: Match) -> bool:
        """A sentence of the game's words alone, which is the author's own or closes the post."""
        voice = self._voices[match.clause]
        is_last = voice.clause.sentence == self._voices[-1].clause.sentence
        clean = voice.clause.sentence not in self._muddled
        return clean and self.weight(match) >= 2 and match.head.is_head and (voice.is_personal or is_last)

    def fits_its_clause(self, match: Match) -> bool:
        head, rest, aimed = match.head, self._rest(match), _is_aimed(match)
        is_personal = self._voices[match.clause].is_personal
        strange = sum(term.is_strange for term in rest)
        if head.role == "thing":
            # With no deed of its own, it must not belong to another verb.
            if any(term.is_head or term.form in FINITE | {"participle"} for term in rest) and not (
                aimed and is_personal
            ):
                return False
            linked = any(spot.term.link for spot in match.spots)
            return not strange or (aimed and (is_personal or (linked and strange <= _MOST_STRANGE)))
        if self._has_another_object(match):
            return False
        if head.role == "everyday" and not (aimed or is_personal) and any(term.role for term in rest):
            return False
        if is_personal:
            return aimed or not strange or head.role in ("deed", "manner")
        if head.form == "past":
            return aimed and not strange
        return not strange or (aimed and strange <= _MOST_STRANGE)

    def is_a_verb(self, match: Match) -> bool:
        return match.head.is_head and match.head.form in _VERB_FORMS and not self._has_another_object(match)

    def _has_another_object(self, match: Match) -> bool:
        """`Throw a party`, `pick up the kids`: the verb is the game's, and the deed is not."""
        if match.head.role == "deed" and _is_aimed(match):
            return False
        terms = self._voices[match.clause].clause.terms
        following = [
            term for term in terms if term.start > match.head.start and term.concept not in ("article", "his")
        ]
        if not _is_aimed(match) and following and following[0].concept in _HANDLED and not following[0].link:
            return following[0] not in self._used and following[0].form in ("", "base")
        for term in following:
            if (
                term.concept in _OBJECTS
                and not term.link
                and term not in self._used
                and term.form != "adjective"
            ):
                is_a_verbs = term.form in ("base", "third", "means", "infinitive", "")
                return term.form == "noun" or (term is following[0] and is_a_verbs)
        return False

    def lets_stand(self, kept: Sequence[Match]) -> bool:
        """Whether matches of little weight are all that the post is about."""
        strange = sum(term.is_strange for voice in self._voices for term in voice.clause.terms)
        # An unlisted verb before its target, or an unlisted goal, is one that a pattern expects.
        strange -= sum(
            spot.term.is_strange and (spot.term.form == "first" or spot.term.link == "toward")
            for match in kept
            if not match.pattern.problem
            for spot in match.spots
        )
        if strange and all(match.recalled and not (match.head.is_head or match.head.link) for match in kept):
            return False
        if not any(match.head.is_head for match in kept):
            strange += sum(
                bool(term.role) for voice in self._voices for term in voice.live if term not in self._used
            )
        weight = sum(map(self.weight, kept))
        if not strange or (weight >= _TELLING and strange <= 2 * _SHORT_POST):
            return True
        in_the_game = not self._concepts.isdisjoint(("me", "friend", "foe", "broken"))
        return weight >= 2 and (in_the_game or strange <= _SHORT_POST) and any(map(self._is_plain, kept))

    def _is_plain(self, match: Match) -> bool:
        """Its clause says nothing else. In `Shoot, I forgot it was today` the first word only exclaims."""
        voice, rest = self._voices[match.clause], self._rest(match)
        spoken, clean = (
            match.head.form != "noun" and voice.is_personal,
            not any(one.is_strange for one in rest),
        )
        if spoken or _is_aimed(match):
            return clean or (spoken and _is_aimed(match))
        opens = not match.clause or self._voices[match.clause - 1].clause.sentence != voice.clause.sentence
        tells = voice.clause.sentence in self._stating
        return clean and opens and not tells and not any(term.role for term in rest)
