"""House rules change an edition's mechanisms for one table, which then plays the changed copy."""

from typing import NamedTuple

from clueless.refusal import Refused
from clueless.rules.rulebook import Rulebook
from clueless.v1 import edition_pb2 as pb
from clueless.v1.edition_pb2 import Edition, HouseRules
from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST


class HouseRule(NamedTuple):
    #: This field of `HouseRules` sets the field of `Mechanisms` that has the same name.
    field: str
    value: int
    #: `{suggestion}` stands for the edition's word.
    phrase: str

    def said(self, edition: Edition) -> str:
        return self.phrase.format(suggestion=edition.words.suggestion)


#: These are all the house rules, by the names that a host types.
HOUSE_RULES = {
    "one-die": HouseRule("dice", 1, "one die"),
    "two-dice": HouseRule("dice", 2, "two dice"),
    "deal-all": HouseRule("dealing", pb.DEALING_ALL, "every card is dealt"),
    "equal-hands": HouseRule("dealing", pb.DEALING_EQUAL, "equal hands"),
    "may-suggest": HouseRule("must_suggest", False, "optional {suggestion}s"),
    "must-suggest": HouseRule("must_suggest", True, "compulsory {suggestion}s"),
    "accuse-anywhere": HouseRule("accusing", pb.ACCUSING_ANYWHERE, "accuse from anywhere"),
    "accuse-in-room": HouseRule("accusing", pb.ACCUSING_ROOM, "accuse only from a room"),
    "accuse-in-centre": HouseRule("accusing", pb.ACCUSING_CENTRE, "accuse only from the centre"),
    "last-seat-plays-on": HouseRule("last_seat_wins", False, "the last player left plays on"),
    "last-seat-wins": HouseRule("last_seat_wins", True, "the last player left wins"),
}


def why_unsuitable(edition: Edition, rule: HouseRule) -> str:
    """Says why an edition cannot be played with a house rule, or returns "" if it can."""
    if rule.field == "dice" and edition.mechanisms.movement != pb.MOVEMENT_DICE:
        return f"{edition.title} is played without dice."
    has_centre = any(place.kind == pb.PLACE_KIND_CENTRE for place in edition.board.places)
    if rule == HOUSE_RULES["accuse-in-centre"] and not has_centre:
        return f"The board of {edition.title} has no centre to accuse from."
    return ""


def is_in_force(edition: Edition, rule: HouseRule) -> bool:
    if rule.field == "dice":
        return Rulebook(edition).dice_count == rule.value
    return bool(getattr(edition.mechanisms, rule.field) == rule.value)


def rules_in(chosen: HouseRules) -> list[HouseRule]:
    known = {(rule.field, rule.value): rule for rule in HOUSE_RULES.values()}
    for field, value in chosen.ListFields():
        if (field.name, value) not in known:
            raise Refused(REASON_BAD_REQUEST, f"The house rule {field.name} cannot be {value}.")
    return [known[field.name, value] for field, value in chosen.ListFields()]


def with_house_rules(edition: Edition, chosen: HouseRules) -> Edition:
    """Returns the edition as a table plays it, or raises Refused. It never changes `edition`."""
    changes = [rule for rule in rules_in(chosen) if not is_in_force(edition, rule)]
    if not changes:
        return edition
    changed = Edition()
    changed.CopyFrom(edition)
    for rule in changes:
        if problem := why_unsuitable(edition, rule):
            raise Refused(REASON_BAD_REQUEST, problem)
        setattr(changed.mechanisms, rule.field, rule.value)
        changed.house_rules.append(rule.said(edition))
    return changed
