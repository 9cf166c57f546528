"""After the game: the hands, the seal, the review and the coach."""

import asyncio
import io

from rich.console import Console, RenderableType

from clueless import detective
from clueless.v1.position_pb2 import Deal
from clueless_client.plain.dialogue import Dialogue
from clueless_client.presenter.followed import FollowedGame
from clueless_client.presenter.seal import seal_report
from clueless_client.presenter.text import listed
from clueless_client.presenter.wording import Wording
from clueless_client.problem import Problem


def hands(deal: Deal, words: Wording) -> list[str]:
    rows = [(words.who_in_full(hand.seat), hand.cards) for hand in deal.hands]
    rows += [("Face up", deal.face_up), ("Face down", deal.face_down)]
    return [f"  {who}: {listed(map(words.name, cards))}" for who, cards in rows if cards]


def after_the_game(game: FollowedGame) -> list[str]:
    seal = seal_report(game)
    return ["The hands were:", *hands(seal.deal, game.words), seal.text] if seal else []


async def review(dialogue: Dialogue, _: str) -> None:
    from clueless_client.presenter.review_chart import ReviewChart

    replay = await dialogue.game.client.get_replay(dialogue.game.code)
    _draw(dialogue, ReviewChart(await asyncio.to_thread(detective.review, replay)))


async def coach(dialogue: Dialogue, typed: str) -> None:
    import clueless.coach
    from clueless_client.presenter.coaching import coaching_page, read_seat

    replay = await dialogue.game.client.get_replay(dialogue.game.code)
    seat = read_seat(typed, replay) if typed else dialogue.game.view.seat
    if not seat:
        raise Problem(f"Say whom to coach, as in: coach {replay.deal.hands[0].seat}")
    coaching = await asyncio.to_thread(clueless.coach.coach, replay, seat)
    _draw(dialogue, coaching_page(coaching, replay))


def _draw(dialogue: Dialogue, renderable: RenderableType) -> None:
    page = io.StringIO()
    Console(file=page, width=dialogue.terminal.width, color_system=None).print(renderable)
    dialogue.terminal.draw("\n".join(map(str.rstrip, page.getvalue().rstrip().split("\n"))))
