"""What happened, in plain sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from clueless.v1.event_pb2 import (
    Chat,
    Dealt,
    Event,
    Moved,
    Notice,
    NoticeKind,
    Rolled,
    Seen,
    Way,
)
from clueless.v1.position_pb2 import Ending, Outcome
from clueless_client.presenter.text import capital, clean, counted, duration, indefinite, listed
from clueless_client.presenter.wording import Wording, member_name


class Tone(StrEnum):
    """The kind of a line, by which a front end can style it."""

    TURN = "turn"
    PLAY = "play"
    SECRET = "secret"
    IMPORTANT = "drama"
    TABLE = "table"
    CHAT = "chat"
    TEAM = "team"


@dataclass(frozen=True)
class Line:
    """A sentence of the story. Its text is free of control codes, but is not markup."""

    text: str
    tone: Tone = Tone.PLAY
    # This is the seat that the line is mainly about, if there is one.
    seat: str = ""


def narrate(events: Sequence[Event], words: Wording) -> list[Line]:
    """Puts one update's events into sentences.

    A public event and the private one that follows it make a single sentence.
    """
    lines = []
    for index, event in enumerate(events):
        following = events[index + 1] if index + 1 < len(events) else Event()
        seen = following.seen if following.HasField("seen") else None
        if line := _line_for(event, seen, words):
            lines.append(line)
    return lines


def chat_line(chat: Chat, *, team: bool = False) -> Line:
    # The label in brackets stops a chat message from looking like a line of the story.
    label, tone = ("team chat", Tone.TEAM) if team else ("chat", Tone.CHAT)
    return Line(f"[{label}] {clean(chat.name)}: {clean(chat.text)}", tone)


def ending_sentence(ending: Ending, words: Wording) -> str:
    match ending.outcome:
        case Outcome.OUTCOME_SOLVED if ending.winner == words.seat:
            result = "You win!"
        case Outcome.OUTCOME_SOLVED:
            result = f"{words.who_in_full(ending.winner)} wins!"
        case Outcome.OUTCOME_LAST_SEAT if ending.winner == words.seat:
            result = "Everyone else is out. You win!"
        case Outcome.OUTCOME_LAST_SEAT:
            result = f"Everyone else is out. {words.who_in_full(ending.winner)} wins!"
        case Outcome.OUTCOME_ALL_OUT:
            result = "Everyone is out, so nobody wins."
        case Outcome.OUTCOME_TURN_LIMIT:
            result = "The last turn allowed has been played, so nobody wins."
        case _:
            result = "The game was called off."
    return f"{result} The envelope held {words.trio(ending.envelope)}."


def _line_for(event: Event, seen: Seen | None, words: Wording) -> Line | None:
    def line(seat: str, rest: str, tone: Tone = Tone.PLAY) -> Line:
        return Line(capital(f"{words.who(seat)} {rest}"), tone, seat)

    def whose(seat: str, rest: str, tone: Tone = Tone.PLAY) -> Line:
        return Line(capital(f"{words.whose(seat)} {rest}"), tone, seat)

    tone = Tone.SECRET if seen else Tone.PLAY
    found = f": {words.the(seen.card)}." if seen else "."
    match event.WhichOneof("kind"):
        case "dealt":
            return Line(_dealt(event.dealt, words), Tone.IMPORTANT)
        case "hand":
            cards = listed(words.name(card) for card in event.hand.cards)
            return whose(event.hand.seat, f"cards: {cards}.", Tone.SECRET)
        case "rolled":
            return line(event.rolled.seat, _rolled(event.rolled))
        case "turn_began":
            seat = event.turn_began.seat
            who = "your turn" if seat == words.seat else words.who_in_full(seat)
            return Line(f"Turn {event.turn_began.number}: {who}.", Tone.TURN, seat)
        case "moved":
            return Line(capital(_moved(event.moved, words)), Tone.PLAY, event.moved.token)
        case "suggested":
            claim = event.suggested
            return whose(claim.seat, f"{words.suggestion}: {words.asking(claim.cards)}")
        case "passed":
            return line(event.passed, "had none of those cards.")
        case "showed":
            card = f"a card{found}"
            return line(event.showed.seat, f"showed {words.who(event.showed.to)} {card}", tone)
        case "unanswered":
            seat = event.unanswered.seat
            text = f"Nobody could answer {words.whose(seat)} {words.suggestion}."
            return Line(text, Tone.IMPORTANT, seat)
        case "accused_wrongly":
            claim = event.accused_wrongly
            out = "you are" if claim.seat == words.seat else f"{words.name(claim.seat)} is"
            text = f"accused {words.trio(claim.cards)}. That is wrong, so {out} out."
            return line(claim.seat, text, Tone.IMPORTANT)
        case "accused_rightly":
            claim = event.accused_rightly
            return line(
                claim.seat, f"accused {words.trio(claim.cards)}. That is right.", Tone.IMPORTANT
            )
        case "resigned":
            return line(event.resigned, "resigned.", Tone.IMPORTANT)
        case "timed_out":
            return whose(event.timed_out, "time ran out.", Tone.IMPORTANT)
        case "power_used":
            power = words.power(event.power_used)
            about = f", {clean(power.name)}: {clean(power.text)}" if power else "."
            return line(event.power_used, f"used a power{about}", Tone.IMPORTANT)
        case "drew":
            text = f"drew {indefinite(words.deck_card)}: {clean(event.drew.card.text)}"
            return line(event.drew.seat, text)
        case "looked":
            text = f"looked at face-down card {event.looked.position}{found}"
            return line(event.looked.seat, text, tone)
        case "peeked":
            showing = event.peeked.showing
            which = f"that {words.who(showing.seat)} showed {words.who(showing.to)}"
            return line(event.peeked.seat, f"peeked at the card {which}{found}", tone)
        case "named":
            named = event.named
            holder = f"{words.who(named.holder)} showed it to everyone"
            result = capital(holder) if named.holder else "No hand holds it"
            return line(named.seat, f"named {words.the(named.card)}. {result}.")
        case "ended":
            return Line(ending_sentence(event.ended, words), Tone.IMPORTANT, event.ended.winner)
        case "notice":
            text = _notice(event.notice, words)
            return Line(text, Tone.TABLE, event.notice.member.character) if text else None
        case "chat":
            return chat_line(event.chat)
    return None


def _dealt(dealt: Dealt, words: Wording) -> str:
    hands = (f"{words.who_in_full(seat.character)} has {seat.hand_size}" for seat in dealt.seats)
    text = f"The cards are dealt: {listed(hands)}."
    if dealt.face_up:
        text += f" Face up: {listed(words.name(card) for card in dealt.face_up)}."
    if dealt.face_down:
        text += f" Face down: {counted(dealt.face_down, 'card')}."
    return text


def _rolled(rolled: Rolled) -> str:
    dice = f" ({' + '.join(map(str, rolled.dice))})" if len(rolled.dice) > 1 else ""
    purpose = " for the first turn" if rolled.for_first_turn else ""
    return f"rolled {sum(rolled.dice)}{dice}{purpose}."


def _moved(moved: Moved, words: Wording) -> str:
    mine = moved.token == words.seat
    who, where = "you" if mine else words.the(moved.token), words.place(moved.destination)
    was = "were" if mine else "was"
    match moved.way:
        case Way.WAY_PASSAGE:
            return f"{who} took the secret passage to {where}."
        case Way.WAY_JOINING_ROOM:
            return f"{who} went through to {where}."
        case Way.WAY_SUMMONED:
            return f"{who} {was} brought to {where}."
        case Way.WAY_EFFECT:
            return f"{who} went straight to {where}."
        case Way.WAY_PLACED:
            return f"{who} begins {words.at(moved.destination)}."
        case Way.WAY_CLEARED:
            return f"{who} {was} moved out of the hallway, into {where}."
    return f"{who} moved to {where}."


_NOTICES = {
    NoticeKind.NOTICE_KIND_JOINED: "{who} joined{place}.",
    NoticeKind.NOTICE_KIND_LEFT: "{who} left.",
    NoticeKind.NOTICE_KIND_REMOVED: "The host removed {whom}.",
    NoticeKind.NOTICE_KIND_PICKED: "{who} will play{place}.",
    NoticeKind.NOTICE_KIND_HOSTING: "{who} became the host.",
    NoticeKind.NOTICE_KIND_SETTINGS_CHANGED: "The host changed the settings.",
    NoticeKind.NOTICE_KIND_CONNECTED: "{who} connected.",
    NoticeKind.NOTICE_KIND_DISCONNECTED: "{who} disconnected.",
    NoticeKind.NOTICE_KIND_AWAY: "A bot is playing for {whom}.",
    NoticeKind.NOTICE_KIND_BACK: "{who} took the seat back from the bot.",
    NoticeKind.NOTICE_KIND_RESIGNED: "{who} resigned. The team plays on.",
    NoticeKind.NOTICE_KIND_PAUSED: "The host paused the game.",
    NoticeKind.NOTICE_KIND_HELD: "The game is paused until its players are back.",
    NoticeKind.NOTICE_KIND_RESUMED: "The game goes on.",
    NoticeKind.NOTICE_KIND_CLOCK_RESTARTED: "The server was away, so the clock started again.",
    NoticeKind.NOTICE_KIND_CLOSED: "The lobby closed without a game.",
    NoticeKind.NOTICE_KIND_REMATCH: "{who} asked for a rematch.",
    NoticeKind.NOTICE_KIND_DEPUTY: "The host is offline, so {whom} can act as host for now.",
    NoticeKind.NOTICE_KIND_CLOCK_SET: "{who} {clock}.",
    NoticeKind.NOTICE_KIND_SPECTATORS_BARRED: "{who} barred spectators.",
    NoticeKind.NOTICE_KIND_SPECTATORS_ADMITTED: "{who} let spectators in.",
    NoticeKind.NOTICE_KIND_DROPPED: "{who} lost the seat for being offline.",
    NoticeKind.NOTICE_KIND_REMATCH_DECLINED: "{who} will not play in the rematch.",
    NoticeKind.NOTICE_KIND_REMATCH_WITHDRAWN: "The rematch was withdrawn.",
    NoticeKind.NOTICE_KIND_OPENED_TO_ALL: "Seats are no longer kept, so anyone can join.",
}
_PRESENCE = (NoticeKind.NOTICE_KIND_CONNECTED, NoticeKind.NOTICE_KIND_DISCONNECTED)


def _notice(notice: Notice, words: Wording) -> str:
    member = notice.member
    mine = bool(words.player_id) and member.player_id == words.player_id
    if mine and notice.kind in _PRESENCE:
        return ""
    place = f" as {words.name(member.character)}" if member.character else ""
    place += f" in team {member.team}" if member.team else ""
    name = member_name(member)
    seconds = notice.clock_seconds
    clock = f"set the clock to {duration(seconds)} a turn" if seconds else "turned the clock off"
    return _NOTICES.get(notice.kind, "").format(
        who="You" if mine else name, whom="you" if mine else name, place=place, clock=clock
    )
