"""The pickers and confirmations that turn a chosen verb into an action."""

from rich.text import Text

from clueless.v1.action_pb2 import Action
from clueless_client.presenter.moves import Choice
from clueless_client.presenter.notepad import accusation_warnings
from clueless_client.presenter.text import capital, clean
from clueless_client.tui import palette
from clueless_client.tui.dialogs.choose import Choose, Pick
from clueless_client.tui.dialogs.confirm import Confirm
from clueless_client.tui.dialogs.dialog import Answer, Dialog
from clueless_client.tui.dialogs.trio import TrioPicker
from clueless_client.tui.marks import Marks
from clueless_client.tui.table.controller import TableController
from clueless_client.tui.widgets.text import TextLabel

_HEADINGS = {
    "move": "Where to?",
    "show": "Show a card",
    "pick_seat": "Pick a player",
    "look": "Look at a face-down card",
    "name_card": "Name a card",
}


class MoveDialogs:
    """Asks for the answer to one prompt. Its dialogs close if the game moves past that prompt."""

    def __init__(self, table: TableController, marks: Marks) -> None:
        self._table = table
        self._marks = marks
        self._game = table.game
        self._prompt = table.game.view.position.prompt.id

    async def make(self, choices: list[Choice], *, aimed: bool) -> None:
        """Plays one of `choices`, which share a verb.

        If `aimed`, the player has already chosen it.
        """
        action = choices[0].action if aimed else await self._choose_action(choices)
        if action is not None:
            await self._game.act(action, self._prompt)

    def _is_open(self) -> bool:
        return self._game.must_act and self._game.view.position.prompt.id == self._prompt

    async def _ask(self, dialog: Dialog[Answer]) -> Answer | None:
        return await self._table.ask(dialog, self._is_open)

    async def _choose_action(self, choices: list[Choice]) -> Action | None:
        game, verb = self._game, choices[0].verb
        await self._marks.wait_for_count()
        if verb == "suggest":
            picker = TrioPicker(capital(game.words.suggest), self._marks, game.view.legal.suggest)
            cards = await self._ask(picker)
            return None if cards is None else Action(suggest=cards)
        if verb == "accuse":
            return await self._accusation()
        if verb == "use_power":
            return choices[0].action if await self._confirm_power() else None
        if verb in _HEADINGS:
            picks = await self._picks(choices)
            preface = TextLabel(game.waiting_for()) if verb == "show" else None
            return await self._ask(Choose(_HEADINGS[verb], picks, preface))
        return choices[0].action

    async def _picks(self, choices: list[Choice]) -> list[Pick[Action]]:
        game, marks = self._game, self._marks
        if choices[0].verb == "name_card":
            return [
                Pick(Action(name_card=card), game.words.name(card), marks.remark(card))
                for card in game.view.legal.name_card
            ]
        asker = game.view.position.turn.seat
        seen = await marks.seen_by(asker)

        def remark(choice: Choice) -> Text:
            if choice.verb == "show" and choice.target in seen:
                return Text(f"{game.words.short(asker)} has seen it", palette.GOOD)
            about_room = choice.verb == "move" and choice.target in game.book.rooms
            return marks.remark(choice.target) if about_room else Text()

        return [Pick(each.action, each.label, remark(each)) for each in choices if each.action]

    async def _accusation(self) -> Action | None:
        marks, words = self._marks, self._game.words
        cards = await self._ask(TrioPicker("Accuse", marks, self._game.book.rooms))
        if cards is None:
            return None
        question = Text.assemble(
            (f"{capital(words.trio(cards))}.", palette.STRONG),
            "\n\nIf that is right, you win. If it is wrong, you are out.",
        )
        for warning in accusation_warnings(self._game, marks.sheet, cards):
            question.append(f"\n{warning}", palette.BAD)
        sure = await self._ask(Confirm("Accuse?", question, "Accuse"))
        return Action(accuse=cards) if sure else None

    async def _confirm_power(self) -> bool:
        power = self._game.words.power(self._game.view.seat)
        if power is None:
            return True
        question = Text.assemble(
            clean(power.text),
            " You can do this once a game.",
            (f"\n\n{clean(power.flavour)}" if power.flavour else "", palette.FAINT),
        )
        return bool(await self._ask(Confirm(power.name, question, "Use your power")))
