"""After the game: the cards, the seal, and what a player may do next."""

import asyncio
import io

from clueless import detective
from clueless.v1.position_pb2 import Deal
from clueless_client.plain.dialogue import Dialogue, ExitTable
from clueless_client.presenter.followed import FollowedGame
from clueless_client.presenter.text import listed
from clueless_client.presenter.wording import Wording


def hands(deal: Deal, words: Wording) -> list[str]:
    rows = [(words.who_in_full(hand.seat), hand.cards) for hand in deal.hands]
    rows += [("Face up", deal.face_up), ("Face down", deal.face_down)]
    return [f"  {who}: {listed(map(words.name, cards))}" for who, cards in rows if cards]


def after_the_game(game: FollowedGame) -> list[str]:
    deal = next((event.unsealed for event in game.events if event.HasField("unsealed")), None)
    if deal is None:
        return []
    lines = ["The hands were:", *hands(deal, game.words)]
    if faults := detective.check_seal(game.events, name=game.words.name):
        return [*lines, "THE SEAL DOES NOT HOLD. This game may have been tampered with:", *faults]
    return [*lines, "The seal holds: these are the cards as dealt, and every answer was true."]


async def review(dialogue: Dialogue, _: str) -> None:
    from rich.console import Console

    from clueless_client.presenter.review_chart import ReviewChart

    replay = await dialogue.game.client.get_replay(dialogue.game.code)
    page = io.StringIO()
    chart = ReviewChart(await asyncio.to_thread(detective.review, replay))
    Console(file=page, width=dialogue.terminal.width, color_system=None).print(chart)
    dialogue.terminal.draw(page.getvalue().rstrip())


async def rematch(dialogue: Dialogue, _: str) -> None:
    raise ExitTable(await dialogue.game.client.rematch(dialogue.game.code))
