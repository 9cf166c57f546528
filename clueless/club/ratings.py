"""Rates players from their results, with openskill's Plackett-Luce model.

A game is rated as one contest for each pair of players who finished differently. Rated whole, its
losers would count as having drawn, and a weak player would gain by losing beside strong ones.
"""

from collections.abc import Mapping
from itertools import permutations
from math import hypot

from openskill.models import PlackettLuce

from clueless.v1 import record_pb2 as records
from clueless.v1.record_pb2 import GameResult, Rating
from clueless.v1.stored_club_pb2 import Skill

FIRST_RATING = 1500
PROVISIONAL_GAMES = 10

_POINTS_A_UNIT = 40
# Luck decides much, so players differ less than the model's default supposes. Its default gamma
# also keeps ratings unsettled for longer, and orders them less well in `bench.ratings`.
_MODEL = PlackettLuce(sigma=25 / 6, tau=0, gamma=lambda *_: 1)
# Strength changes, so each game adds this much uncertainty. The model would add it for each pair.
_DRIFT = 25 / 300
# A game has one winner, and does not rank the others, except that leaving is worse than losing.
_RANKS = {records.FINISH_WON: 1, records.FINISH_LOST: 2, records.FINISH_LEFT: 3}


def new_skill() -> Skill:
    return Skill(mu=_MODEL.mu, sigma=_MODEL.sigma)


def exact_value(skill: Skill) -> float:
    return FIRST_RATING + _POINTS_A_UNIT * (skill.mu - _MODEL.mu)


def value_of(skill: Skill) -> int:
    return round(exact_value(skill))


def describe(edition: str, skill: Skill, rank: int) -> Rating:
    return Rating(
        edition=edition,
        value=value_of(skill),
        games=skill.games,
        wins=skill.wins,
        provisional=skill.games < PROVISIONAL_GAMES,
        rank=rank,
    )


def rate(result: GameResult, before: Mapping[str, Skill]) -> dict[str, Skill]:
    """Returns each player's skill after a game, by id. `before` lacks those who are new."""
    ranks = {each.person.id: _RANKS[each.finish] for each in result.placings}
    priors = {each: before.get(each) or new_skill() for each in ranks}
    sigmas = {each: min(hypot(priors[each].sigma, _DRIFT), _MODEL.sigma) for each in ranks}
    after = {
        each: Skill(
            mu=prior.mu,
            sigma=sigmas[each],
            games=prior.games + 1,
            wins=prior.wins + (ranks[each] == _RANKS[records.FINISH_WON]),
        )
        for each, prior in priors.items()
    }
    for pair in permutations(ranks, 2):
        if ranks[pair[0]] < ranks[pair[1]]:
            teams = _MODEL.rate([[_MODEL.rating(priors[each].mu, sigmas[each])] for each in pair])
            for each, [rated] in zip(pair, teams, strict=True):
                after[each].mu += rated.mu - priors[each].mu
                after[each].sigma *= rated.sigma / sigmas[each]
    return after
