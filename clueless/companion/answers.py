"""Reads what follows the cards of a suggestion: who passed, who showed, and what."""

from collections.abc import Sequence

from clueless.companion.words import BREAK, Names, Words
from clueless.names import FILLERS
from clueless.problem import Problem

# fmt: off
_SHOWED = (
    "showed", "shows", "show", "shown", "shew", "refuted", "refutes", "refute", "answered",
    "answers", "answer", "disproved", "disproves", "disprove", "has", "had", "have", "yes",
)
_PASSED = (
    "passed", "passes", "pass", "didnt", "couldnt", "cant", "cannot", "doesnt", "hasnt", "not",
)
_NOTHING = ("nothing", "none", "no cards", "no card", "no")
_NOBODY = ("nobody", "no one", "noone", "no answer", "unanswered", "unrefuted")
_EVERYONE = ("everyone", "everybody", "all", "the rest", "rest", "the others", "others")
_UNNAMED_CARD = ("a card", "one card", "something", "card", "one", "unknown", "any")
_LINKS = ("and", "then", "but", "only", "both", "also", "could", "can", "from")
# fmt: on
VOCABULARY = (*_SHOWED, *_PASSED, *_NOTHING, *_NOBODY, *_EVERYONE, *_UNNAMED_CARD, *_LINKS)


class Answer:
    """Reads the rest of a line. A player who is named with no verb showed a card."""

    def __init__(
        self, words: Words, players: Names, cards: Names, asker: str, asked: Sequence[str]
    ) -> None:
        self.passed: list[str] = []
        self.shown: dict[str, str] = {}
        self.rest_passed = False
        self._words = words
        self._players = players
        self._cards = cards
        self._asker = asker
        self._asked = {card: cards[card] for card in asked}
        # These players have been named, and what they did is still to come.
        self._named: list[str] = []
        # This player showed a card that the next words may name.
        self._showing = ""
        self._after_break = True
        while words.left:
            self._read_next()
        self._show()
        if both := [player for player in self.passed if player in self.shown]:
            raise Problem(f"{both[0]} cannot both pass and show a card.")
        if not (self.shown or self.passed or self.rest_passed):
            raise Problem('Say who showed a card, as in "Bo showed", or "nobody".')

    def _read_next(self) -> None:
        words = self._words
        if words.take(BREAK, "and"):
            self._after_break = True
            return
        if words.take("a card") or self._read_card() or self._read_player(exactly=True):
            pass
        elif words.take(*_NOBODY):
            self._nobody()
        elif words.take(*_EVERYONE):
            self._show()
            words.take("else")
            if not words.take(*_PASSED):
                raise Problem("Name each player who showed a card.")
            self._showing, self.rest_passed = "", True
        elif words.take(*_PASSED, *_NOTHING):
            self._pass()
        elif words.take(*_SHOWED):
            self._verb_of_showing()
        elif not (words.take(*_UNNAMED_CARD, *_LINKS, *FILLERS) or self._read_player()):
            self._refuse()
        self._after_break = False

    def _read_card(self) -> bool:
        """A player may have a suspect's name, so a name is a card only where one could follow."""
        words = self._words
        player = self._named[-1] if self._named else self._showing
        cards, size = words.fitting(self._asked)
        if not player or len(cards) != 1:
            return False
        if length := words.exactly(self._players)[1]:
            verb_follows = set(words.left[length : length + 1]) & {*_SHOWED, *_PASSED, "and"}
            whole = words.exactly(self._asked)[1]
            if length > whole or self._after_break or (verb_follows and self._named):
                return False
        elif (
            words.left[0] in VOCABULARY and not words.exactly(self._asked)[1]
        ) or size < words.fitting(self._cards)[1]:
            return False
        self._show()
        self.shown[player], self._showing = cards[0], ""
        del words.left[:size]
        return True

    def _read_player(self, *, exactly: bool = False) -> bool:
        words = self._words
        player, size = words.exactly(self._players)
        if not player and not exactly and not words.exactly(self._cards)[1]:
            fitting, size = words.fitting(self._players)
            player = fitting[0] if len(fitting) == 1 else ""
        if not player:
            return False
        if self._showing and not self._after_break and player != self._asker:
            raise Problem(f"Put a comma before {player}, or name a card that was asked about.")
        # In "Cy showed Ann the knife", the asker is only being shown it.
        if not (self._showing and player == self._asker):
            self._named.append(player)
            self._showing = ""
        del words.left[:size]
        return True

    def _verb_of_showing(self) -> None:
        if self._words.take(*_NOTHING, "not"):
            self._pass()
        elif self._named:
            self._show()

    def _nobody(self) -> None:
        self._show()
        if self.shown and not self._words.take("else"):
            raise Problem('This says both that a card was shown, and "nobody".')
        if self._words.take(*_PASSED):
            raise Problem("Name each player who showed a card.")
        self._showing, self.rest_passed = "", True

    def _pass(self) -> None:
        if not self._named and (self.shown or self.passed):
            raise Problem('Put each player who passed before the word, as in "Bo passed".')
        if not self._named and self._words.take("refuted", "answered", "shown"):
            self.rest_passed = True
        elif not self._named and any(word != BREAK for word in self._words.left):
            raise Problem('Put each player who passed before the word, as in "Bo passed".')
        self.rest_passed |= not self._named
        self.passed += self._named
        self._named = []

    def _show(self) -> None:
        for player in self._named:
            if player in self.shown:
                raise Problem(f"{player} can show only one card.")
            self.shown[player], self._showing = "", player
        self._named = []

    def _refuse(self) -> None:
        cards, _ = self._words.fitting(self._cards)
        if len(cards) != 1:
            self._words.name(self._players, "player")
        name = self._cards[cards[0]][0] if cards else "That"
        if cards and cards[0] not in self._asked and (self._named or self._showing):
            raise Problem(f"{name} was shown, but was not asked about.")
        raise Problem(f"{name} is one card too many. After three cards, say who showed one.")
