"""An edition's names and words, ready for sentences and safe to show."""

import re

from clueless.v1.edition_pb2 import CardKind, Edition, Movement, PlaceKind, Power, Trio
from clueless.v1.table_pb2 import Assist, BotLevel, Member, Stage, Table
from clueless_client.presenter.text import clean, duration, listed


def level_name(level: BotLevel.ValueType) -> str:
    known = level in BotLevel.values()
    return BotLevel.Name(level).removeprefix("BOT_LEVEL_").lower() if known else "unknown"


def assist_name(assist: Assist.ValueType) -> str:
    known = assist and assist in Assist.values()
    return Assist.Name(assist).removeprefix("ASSIST_").lower() if known else "seen"


def member_name(member: Member) -> str:
    return clean(member.name)


class Wording:
    """Names things for one viewer, whose own seat is "you"."""

    def __init__(self, edition: Edition, table: Table, seat: str = "", player_id: str = "") -> None:
        self.edition = edition
        self.table = table
        self.seat = seat
        self.player_id = player_id
        self._places = {place.id: place for place in edition.board.places}
        self._cards = {card.id: card for card in edition.cards}
        words = edition.words
        self.weapon = clean(words.weapon) or "weapon"
        self.suggest = clean(words.suggest) or "suggest"
        self.suggestion = clean(words.suggestion) or "suggestion"
        self.deck_card = clean(words.deck_card) or "deck card"
        self.draw_space = clean(words.draw_space) or "draw space"

    def name(self, id: str) -> str:
        """Returns a card's or a place's name: "Lead Pipe"."""
        thing = self._cards.get(id) or self._places.get(id)
        return clean(thing.name if thing else id)

    def short(self, card: str) -> str:
        return clean(self._cards[card].short_name if card in self._cards else "") or self.name(card)

    def the(self, id: str) -> str:
        """Gives a name as it stands within a sentence: "the Lead Pipe", but "Mrs. White"."""
        name = self.name(id)
        is_person = id in self._cards and self._cards[id].kind == CardKind.CARD_KIND_SUSPECT
        is_owned = name[:1].isupper() and re.search("['’]s ", name.split(" near ")[0])
        if is_person or is_owned or name.lower().startswith("the "):
            return name
        return f"the {name}"

    def is_square(self, id: str) -> bool:
        """Says whether a place is one of a dice board's many plain squares."""
        dice = self.edition.mechanisms.movement == Movement.MOVEMENT_DICE
        return dice and id in self._places and self._places[id].kind == PlaceKind.PLACE_KIND_HALLWAY

    def place(self, id: str) -> str:
        """Names a place. A square of a dice board is named after the nearest room."""
        if self.is_square(id):
            return f"the hallway near {self.the(self._nearest_room(id))}"
        return self.the(id)

    def at(self, id: str) -> str:
        """Returns where a token stands: "in the Hall", "on the Roof"."""
        squares = (PlaceKind.PLACE_KIND_START, PlaceKind.PLACE_KIND_DRAW_SPACE)
        on = id in self._places and self._places[id].kind in squares
        return self._phrase(id) or f"{'on' if on else 'in'} {self.place(id)}"

    def _phrase(self, card: str) -> str:
        return clean(self._cards[card].phrase) if card in self._cards else ""

    def _nearest_room(self, start: str) -> str:
        queue, seen = [start], {start}
        for id in queue:
            if self._places[id].kind == PlaceKind.PLACE_KIND_ROOM:
                return id
            fresh = [e for e in self._places[id].exits if e in self._places and e not in seen]
            queue += fresh
            seen.update(fresh)
        return start

    def who(self, seat: str) -> str:
        return "you" if seat and seat == self.seat else self.name(seat)

    def whose(self, seat: str) -> str:
        return "your" if seat and seat == self.seat else f"{self.name(seat)}'s"

    def players(self, seat: str) -> str:
        """Names the people at a seat, as in "Ann and Bob". It is empty if nobody sits there."""
        return listed(member_name(each) for each in self.table.members if each.character == seat)

    def who_in_full(self, seat: str) -> str:
        """Names a character with its players, as in "Professor Plum (Ann)"."""
        players = self.players(seat)
        return f"{self.name(seat)} ({players})" if players else self.name(seat)

    def trio(self, cards: Trio) -> str:
        return f"{self.the(cards.suspect)}, with {self.the(cards.weapon)}, {self.at(cards.room)}"

    def asking(self, cards: Trio) -> str:
        """Says a suggestion as a whole sentence, in the edition's own way if it has one."""
        phrases = {
            "suspect": self._phrase(cards.suspect) or self.the(cards.suspect),
            "weapon": self._phrase(cards.weapon) or f"with {self.the(cards.weapon)}",
            "room": self.at(cards.room),
        }
        sentence = clean(self.edition.words.asking)
        said = re.sub(r"\{(suspect|weapon|room)\}", lambda field: phrases[field[1]], sentence)
        return said or f"{self.trio(cards)}."

    def power(self, seat: str) -> Power | None:
        return next((each for each in self.edition.powers if each.character == seat), None)

    def house_rules(self) -> str:
        """Lists the table's house rules, or returns "" if it has none."""
        phrases = ", ".join(map(clean, self.edition.house_rules))
        return phrases and f"house rules: {phrases}"

    def settings(self) -> str:
        """Returns what the host chose, in one line."""
        chosen = self.table.settings
        parts = [clean(self.edition.title)]
        if chosen.rated:
            parts.append("rated")
        if self.table.league:
            parts.append("a league's game")
        if house_rules := self.house_rules():
            parts.append(house_rules)
        if chosen.no_deck and self.edition.deck:
            parts.append(f"no {self.deck_card}s")
        if chosen.teams:
            parts.append("two teams")
        if chosen.HasField("clock_seconds") or self.table.stage != Stage.STAGE_LOBBY:
            seconds = chosen.clock_seconds or self.table.clock_seconds
            parts.append(f"{duration(seconds)} a turn" if seconds else "no clock")
        elif chosen.rated or self.table.league:
            parts.append("3 minutes a turn")
        else:
            parts.append("3 minutes a turn if two or more people play")
        parts.append(f"notepad help: {assist_name(chosen.assist)}")
        parts.append("private" if chosen.private else "public")
        if chosen.no_spectators:
            parts.append("no spectators")
        return "; ".join(parts)
