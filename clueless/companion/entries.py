"""Reads one line of play from notes in plain text: a suggestion, an accusation or a fact."""

from clueless.companion import answers
from clueless.companion.errors import Place
from clueless.companion.notes import Asked, Notes
from clueless.companion.words import Words
from clueless.detective.rating import answering_order
from clueless.names import FILLERS, Alias, card_names, fold
from clueless.problem import Problem

# fmt: off
_SUGGESTS = ("suggests", "suggested", "suggest", "asks", "asked", "ask", "guesses", "guessed")
_ACCUSES = ("accuses", "accused", "accuse", "accusation")
_LACKS = (
    "does not have", "do not have", "doesnt have", "dont have", "has not got", "hasnt got",
    "has no", "have no", "has not", "hasnt", "lacks", "lack", "has neither",
)
_HAS = ("has got", "has", "have", "holds", "hold")
_RIGHT = ("right", "rightly", "correct", "correctly", "won", "wins")
_WRONG = ("wrong", "wrongly", "incorrect", "incorrectly", "not right", "not correct", "out", "lost")
# fmt: on
VOCABULARY = (*_SUGGESTS, *_ACCUSES, *_LACKS, *_HAS, *_RIGHT, *_WRONG, *answers.VOCABULARY)


class EntryReader:
    def __init__(self, notes: Notes, everyone_answers: bool) -> None:
        self._notes = notes
        self._everyone_answers = everyone_answers
        self._cards = card_names(notes.book.cards.values())
        self._players = {player: [player] for player in notes.players}
        taken = set(map(fold, notes.players))
        if notes.viewer:
            self._players[notes.viewer] += [Alias(me) for me in ("me", "i") if (me,) not in taken]
        self._holders = {holder: [holder] for holder in notes.holders} | self._players
        self.unjudged: Place | None = None
        """This is the last entry, if it is an accusation that does not say how it went."""

    def read(self, place: Place, text: str) -> None:
        words, self.unjudged = Words(text), None
        if words.left and not words.fitting(self._holders)[0] and words.fitting(self._cards)[0]:
            raise Problem(f'Begin with whose turn it was, as in "{self._notes.players[0]}: ...".')
        holder = words.name(self._holders, "player")
        words.skip(())
        if (lacks := words.take(*_LACKS)) or words.take(*_HAS):
            cards = words.names(self._cards, "card") or [words.name(self._cards, "card")]
            self._notes.fact(place, holder, cards, has=not lacks)
            return
        if holder not in self._players:
            raise Problem(f'Say what it has or lacks, as in "{holder} has rope".')
        right = _verdict(words, ("rightly", "correctly"), ("wrongly", "incorrectly"))
        if words.take(*_ACCUSES) or right is not None:
            self._read_accusation(place, holder, words, right)
        else:
            words.take(*_SUGGESTS)
            self._read_suggestion(place, holder, words)

    def _read_accusation(self, place: Place, player: str, words: Words, right: bool | None) -> None:
        cards = self._trio(words)
        words.skip({*FILLERS, "but", "he", "she", "they", "were"})
        right = _verdict(words, _RIGHT, _WRONG) if right is None else right
        words.skip(())
        if words.left:
            raise Problem('An accusation ends with "right" or "wrong".')
        self._notes.accuse(place, player, cards, bool(right))
        self.unjudged = place if right is None else None

    def _read_suggestion(self, place: Place, asker: str, words: Words) -> None:
        cards = self._trio(words)
        answer = answers.Answer(words, self._players, self._cards, asker, cards)
        if answer.rest_passed or (answer.shown and self._everyone_answers):
            others = answering_order(self._notes.players, asker)
            passed = [player for player in others if player not in answer.shown]
        else:
            passed = self._notes.passing(asker, answer.shown) if answer.shown else []
        passed = list(dict.fromkeys([*passed, *answer.passed]))
        self._notes.suggest(place, Asked(asker, cards, passed, answer.shown))

    def _trio(self, words: Words) -> list[str]:
        cards: list[str] = []
        while len(cards) < 3:
            words.skip(())
            player, card = words.exactly(self._players), words.exactly(self._cards)
            if not words.left or (player[1] > card[1] and words.left[0] not in FILLERS):
                break
            cards.append(words.name(self._cards, "card"))
        return self._notes.in_order(cards)


def _verdict(words: Words, right: tuple[str, ...], wrong: tuple[str, ...]) -> bool | None:
    return True if words.take(*right) else False if words.take(*wrong) else None
