"""Rates players from their results, with openskill's Plackett-Luce model."""

from collections.abc import Mapping

from openskill.models import PlackettLuce

from clueless.v1 import record_pb2 as records
from clueless.v1.record_pb2 import GameResult, Rating
from clueless.v1.stored_club_pb2 import Skill

FIRST_RATING = 1500
PROVISIONAL_GAMES = 10

_POINTS_A_UNIT = 40
_MODEL = PlackettLuce()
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
    placings = result.placings
    skills = [before.get(each.person.id) or new_skill() for each in placings]
    teams = _MODEL.rate(
        [[_MODEL.rating(skill.mu, skill.sigma)] for skill in skills],
        ranks=[_RANKS[each.finish] for each in placings],
    )
    return {
        placing.person.id: Skill(
            mu=rated.mu,
            sigma=rated.sigma,
            games=skill.games + 1,
            wins=skill.wins + (placing.finish == records.FINISH_WON),
        )
        for placing, skill, [rated] in zip(placings, skills, teams, strict=True)
    }
