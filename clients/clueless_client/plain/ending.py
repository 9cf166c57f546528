"""After the game: the hands, the seal and the review."""

import asyncio
import io

from clueless import detective
from clueless.v1.position_pb2 import Deal
from clueless_client.plain.dialogue import Dialogue
from clueless_client.presenter.followed import FollowedGame
from clueless_client.presenter.seal import seal_report
from clueless_client.presenter.text import listed
from clueless_client.presenter.wording import Wording


def hands(deal: Deal, words: Wording) -> list[str]:
    rows = [(words.who_in_full(hand.seat), hand.cards) for hand in deal.hands]
    rows += [("Face up", deal.face_up), ("Face down", deal.face_down)]
    return [f"  {who}: {listed(map(words.name, cards))}" for who, cards in rows if cards]


def after_the_game(game: FollowedGame) -> list[str]:
    seal = seal_report(game)
    return ["The hands were:", *hands(seal.deal, game.words), seal.text] if seal else []


async def review(dialogue: Dialogue, _: str) -> None:
    from rich.console import Console

    from clueless_client.presenter.review_chart import ReviewChart

    replay = await dialogue.game.client.get_replay(dialogue.game.code)
    page = io.StringIO()
    chart = ReviewChart(await asyncio.to_thread(detective.review, replay))
    Console(file=page, width=dialogue.terminal.width, color_system=None).print(chart)
    dialogue.terminal.draw(page.getvalue().rstrip())
