"""Works out what each rival would know in each sampled deal, and so which deals explain its play.

A player's suggestions follow from their hand and from what they have seen. So a deal is likelier
if, in that deal, the rivals had reason to ask what they did. Nothing is ever ruled out this way.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from clueless.detective.evidence import ENVELOPE, FACE_UP, bits
from clueless.detective.notepad import Notepad, Suggestion
from clueless.detective.sampling import Floats
from clueless.detective.styles import STRENGTHS, STYLES

Chances = NDArray[np.float32]

# Only the latest suggestions and answers are read, which bounds the work in a very long game.
_SUGGESTIONS_READ = 60
_ANSWERS_RECALLED = 12
_WEIGHTS = np.array(list(STYLES.values()), np.float32).transpose(1, 0, 2)
_STRENGTHS = np.array([STRENGTHS[style] for style in STYLES])


class Tells:
    """Follows a game's suggestions from each rival's side, in every deal at once.

    `owners` has a row for each deal, as a `Sample` does. The arrays here are indexed by rival,
    card and deal.
    """

    def __init__(self, notepad: Notepad, owners: NDArray[np.int8]) -> None:
        evidence = notepad.evidence
        self._number = evidence.number
        self._seats = [holder for holder in evidence.sizes if holder in notepad.book.cards]
        self._rivals = [seat for seat in self._seats if seat != notepad.seat]
        self._kinds = [slice(next(bits(kind)), kind.bit_length()) for kind in evidence.kinds]
        self._holds = {
            holder: np.equal(owners.T, index).astype(np.float32, order="C")
            for index, holder in enumerate(evidence.sizes)
        }
        face_up = self._holds.get(FACE_UP, 0)
        self._own = np.array([self._holds[rival] + face_up for rival in self._rivals])
        # This is the chance that the rival has not found out who else holds the card.
        self._unplaced: Chances = 1 - self._own
        self._passed = np.zeros((len(self._seats), len(evidence.cards)), np.float32)
        self._named = np.zeros((len(self._rivals), len(evidence.cards), 1), np.float32)
        self._answered: list[Suggestion] = []
        self._brought_to: dict[str, str] = {}
        self.choices: dict[str, list[tuple[Chances, Chances]]] = {r: [] for r in self._rivals}
        """For each suggestion: the traits of the cards named, and of all cards, by kind."""
        for suggestion in notepad.questions[-_SUGGESTIONS_READ:]:
            if suggestion.asker in self.choices:
                self.choices[suggestion.asker].append(self._choice(suggestion))
            self._hear(suggestion)

    def likelihoods(self) -> Floats:
        """Returns how well each deal explains the rivals' suggestions, whatever their styles."""
        likelihoods = np.ones(self._own.shape[2])
        for fits in self._fits.values():
            likelihoods *= fits.sum(axis=0)
        return likelihoods

    def strength(self, rival: str, weights: Floats) -> float:
        """Returns how strongly the rival seems to play, as one of `STRENGTHS` or between them."""
        fits = self._fits[rival]
        return float(_STRENGTHS @ (fits / np.maximum(fits.sum(axis=0), 1e-300)) @ weights)

    @cached_property
    def _fits(self) -> dict[str, Floats]:
        """For each rival, this is the likelihood of its suggestions, by style and deal."""
        fits = {}
        for rival, choices in self.choices.items():
            logs = np.zeros((len(STYLES), self._own.shape[2]))
            if choices:
                named, offered = (np.array(each) for each in zip(*choices, strict=True))
                logs += np.log((_WEIGHTS @ named) / (_WEIGHTS @ offered)).sum(axis=(0, 1))
            fits[rival] = np.exp(logs - logs.max())
        return fits

    def doubts(self, rival: str) -> Chances:
        """Returns, for each kind and deal, about how many cards the rival has not ruled out."""
        unplaced, _, solved = self._knowledge(rival)
        counts = np.array([unplaced[kind].sum(axis=0) for kind in self._kinds])
        doubts: Chances = 1 + (1 - solved) * (counts - 1)
        return doubts

    def unplaced(self, rival: str) -> Chances:
        """Returns, for each card and deal, the chance that the rival does not know its holder."""
        chances: Chances = self._unplaced[self._rivals.index(rival)]
        return chances

    def _knowledge(self, rival: str) -> tuple[Chances, Chances, Chances]:
        """Returns the unplaced cards, how widely each was passed, and which kinds are solved."""
        unplaced, inside = self.unplaced(rival), self._holds[ENVELOPE]
        mine = self._passed[self._seats.index(rival)]
        passes = ((self._passed.sum(axis=0) - mine) / (len(self._seats) - 1))[:, None]
        ruled_out = 1 - unplaced + inside
        by_passes = inside * (passes == 1)
        solved = [
            np.maximum(ruled_out[kind].prod(axis=0), by_passes[kind].sum(axis=0))
            for kind in self._kinds
        ]
        return unplaced, passes, np.array(solved)

    def _choice(self, suggestion: Suggestion) -> tuple[Chances, Chances]:
        """Describes the cards named, and all that could have been, by the traits in `styles`."""
        rival = self._rivals.index(suggestion.asker)
        unplaced, passes, solved = self._knowledge(suggestion.asker)
        own, inside = self._own[rival], self._holds[ENVELOPE]
        again, passed = own * self._named[rival], unplaced * passes
        doubting = [own - again, again, unplaced - passed, passed, 1 - own - unplaced]
        traits = np.array([*doubting, own - again, again, inside, 1 - own - inside])
        cards = [self._number[card] for card in suggestion.cards]
        named = traits[:, cards].transpose(1, 0, 2)
        offered = np.array([traits[:, kind].sum(axis=1) for kind in self._kinds])
        # A seat that was brought to a room did not choose it.
        if self._brought_to.pop(suggestion.asker, None) == suggestion.cards[2]:
            named[2] = offered[2]
        self._named[rival, cards] = 1
        when = np.stack([1 - solved] * len(doubting) + [solved] * 4, axis=1)
        return named * when, offered * when

    def _hear(self, suggestion: Suggestion) -> None:
        cards = [self._number[card] for card in suggestion.cards]
        if suggestion.cards[0] != suggestion.asker:
            self._brought_to[suggestion.cards[0]] = suggestion.cards[2]
        for seat in suggestion.passed:
            self._passed[self._seats.index(seat), cards] = 1
        if not suggestion.answerer:
            return
        if suggestion.asker in self._rivals:
            unplaced = self.unplaced(suggestion.asker)
            if suggestion.shown:
                unplaced[self._number[suggestion.shown]] = 0
            else:
                held = self._holds[suggestion.answerer][cards]
                unplaced[cards] *= 1 - held / held.sum(axis=0)
        self._answered.append(suggestion)
        for earlier in self._answered[-_ANSWERS_RECALLED:]:
            if not set(earlier.cards).isdisjoint(suggestion.cards):
                self._work_out_card_shown(earlier)

    def _work_out_card_shown(self, suggestion: Suggestion) -> None:
        """A rival knows which card was shown once it knows that the other two cannot have been."""
        cards = [self._number[card] for card in suggestion.cards]
        held = self._holds[suggestion.answerer][cards]
        passed = self._passed[self._seats.index(suggestion.answerer), cards, None]
        unplaced = self._unplaced[:, cards]
        cannot = (1 - held) * (1 - unplaced * (1 - passed))
        others_cannot = cannot[:, [1, 2, 0]] * cannot[:, [2, 0, 1]]
        self._unplaced[:, cards] = unplaced * (1 - held * others_cannot)
