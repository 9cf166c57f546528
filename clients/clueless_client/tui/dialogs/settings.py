"""The forms in which a host chooses how to play."""

from collections.abc import Sequence

from clueless.editions.house_rules import HOUSE_RULES, is_in_force, rules_in, why_unsuitable
from clueless.rules import Rulebook
from clueless.v1.edition_pb2 import CardKind, Edition
from clueless.v1.table_pb2 import Settings
from clueless_client.presenter.game_options import USUAL_PLAYERS, GameOptions
from clueless_client.presenter.text import capital, duration
from clueless_client.presenter.wording import assist_name
from clueless_client.tui.dialogs.form import Field, Form, Values

LEVELS = {
    "easy": "crosses off the cards that it sees",
    "medium": "also knows all that follows for certain",
    "expert": "also plans its moves and questions",
}
_ASSISTS = {
    "record": "Writes down the cards that you see, each pass and each showing. You deduce.",
    "full": "Makes every deduction, gives probabilities and reasons, and offers hints.",
    "manual": "You make every mark yourself.",
    "seen": "Marks the cards that you hold or are shown.",
}
# These are the labels of the house rules, by their fields.
_HOUSE_RULES = {
    "dice": "Dice",
    "dealing": "Dealing",
    "must_suggest": "In a room",
    "accusing": "Accusing",
    "last_seat_wins": "Last player",
}
CLOCKS = (0, 30, 60, 90, 180, 300, 600, 3_600, 43_200, 86_400, 259_200)
_PAUSES = (1_000, 2_000, 4_000, 0, 500)


def edition_in(values: Values, editions: Sequence[Edition]) -> Edition:
    return next((each for each in editions if each.id == values.get("edition")), editions[0])


def options_in(values: Values) -> GameOptions:
    return GameOptions(
        edition=values["edition"],
        no_deck=values.get("deck") == "no",
        teams=values.get("teams") == "yes",
        clock_seconds=int(values["clock"]) if values.get("clock") else None,
        assist=values["assist"],
        house_rules=tuple(values[field] for field in _HOUSE_RULES if values.get(field)),
        private=values.get("private") != "no",
        bot_pause=int(values["pause"]) / 1000,
        character=values.get("character", ""),
    )


def against_bots(editions: Sequence[Edition], last: Values) -> Form:
    def fields(values: Values) -> list[Field]:
        edition = edition_in(values, editions)
        suspects = [card for card in edition.cards if card.kind == CardKind.CARD_KIND_SUSPECT]
        counts = range(2, Rulebook(edition).max_seats + 1)
        level = values.get("level", "easy")
        powers = {power.character: f"{power.name}: {power.text}" for power in edition.powers}
        return [
            _edition(edition, editions),
            Field("players", "Players", {str(n): str(n) for n in counts}, "You and bots."),
            Field("level", "Bots", {each: each for each in LEVELS}, f"A bot {LEVELS[level]}."),
            Field(
                "character",
                "You play",
                {"": "anyone", **{card.id: card.name for card in suspects}},
                powers.get(values.get("character", ""), ""),
            ),
            *_common(edition, values),
        ]

    return Form("Play against bots", fields, {"players": str(USUAL_PLAYERS), **last}, "Deal")


def of_table(editions: Sequence[Edition], chosen: Settings) -> Form:
    def fields(values: Values) -> list[Field]:
        edition = edition_in(values, editions)
        clocks = sorted({*CLOCKS, chosen.clock_seconds})
        usual = {"": "3 minutes, or none if you play alone"}
        teams = Field("teams", "Teams", {"no": "no", "yes": "two"}, "Up to three people a team.")
        return [
            _edition(edition, editions),
            Field(
                "clock",
                "Turn clock",
                usual | {str(each): duration(each) if each else "none" for each in clocks},
                "When it runs out the turn ends. After two in a row, a bot keeps the seat.",
            ),
            Field("private", "Who can join", {"no": "anyone", "yes": "only those with the code"}),
            *([teams] if edition.mechanisms.teams else []),
            *_common(edition, values, chosen.bot_pause_ms),
            Field(
                "rated",
                "Rated",
                {"": "yes" if chosen.rated else "no"},
                "This is settled when a game is created. Choose it on Home, or with --rated.",
            ),
        ]

    values = {
        "edition": chosen.edition,
        "clock": str(chosen.clock_seconds) if chosen.HasField("clock_seconds") else "",
        "private": "yes" if chosen.private else "no",
        "teams": "yes" if chosen.teams else "no",
        "assist": assist_name(chosen.assist),
        "deck": "no" if chosen.no_deck else "yes",
        "pause": str(chosen.bot_pause_ms),
    }
    in_force = rules_in(chosen.house_rules)
    values |= {rule.field: name for name, rule in HOUSE_RULES.items() if rule in in_force}
    return Form("Settings", fields, values, "Save")


def _edition(edition: Edition, editions: Sequence[Edition]) -> Field:
    return Field("edition", "Edition", {each.id: each.title for each in editions}, edition.story)


def _common(edition: Edition, values: Values, pause: int = _PAUSES[0]) -> list[Field]:
    about = _ASSISTS[values.get("assist", "record")]
    deck = Field("deck", f"{capital(edition.words.deck_card)}s", {"yes": "in", "no": "left out"})
    pauses = {str(ms): f"{ms / 1000:g} s" if ms else "none" for ms in (*_PAUSES, pause)}
    return [
        Field("assist", "Notepad help", {each: each for each in _ASSISTS}, about),
        Field("pause", "Bots' pause", pauses, "How long a bot waits before each action."),
        *([deck] if edition.deck else []),
        *_house_rules(edition),
    ]


def _house_rules(edition: Edition) -> list[Field]:
    """Each field's first value is the edition's own rule, which has no name."""
    choices: dict[str, dict[str, str]] = {field: {"": ""} for field in _HOUSE_RULES}
    for name, rule in HOUSE_RULES.items():
        if is_in_force(edition, rule):
            choices[rule.field][""] = rule.said(edition)
        elif not why_unsuitable(edition, rule):
            choices[rule.field][name] = f"{rule.said(edition)} (house rule)"
    about = "Change this to play with a house rule."
    return [
        Field(field, _HOUSE_RULES[field], values, about)
        for field, values in choices.items()
        if len(values) > 1
    ]
