"""A bot at a server's table, as an ordinary client."""

import asyncio
import random
from collections.abc import Callable

from clueless.detective import Bot
from clueless.refusal import Refused
from clueless.rules import Rulebook
from clueless.v1.event_pb2 import Event
from clueless.v1.refusal_pb2 import Reason
from clueless.v1.table_pb2 import Stage
from clueless.v1.view_pb2 import View
from clueless_client.library.client import Client
from clueless_client.library.stream import OUTAGE_SECONDS

# These refusals mean that the game changed while the bot chose. The next view replaces it.
_OUT_OF_DATE = frozenset(
    {
        Reason.REASON_STALE_PROMPT,
        Reason.REASON_NOT_YOUR_TURN,
        Reason.REASON_PAUSED,
        Reason.REASON_GAME_OVER,
    }
)


async def play_bot(
    client: Client,
    code: str,
    make_bot: Callable[[Rulebook, str], Bot],
    *,
    pause: float = 0.0,
    rng: random.Random | None = None,
    patience: float = OUTAGE_SECONDS,
) -> View:
    """Plays the client's seat until the game is over, and returns the last view.

    `make_bot(book, seat)`, usually a bot's class, is called once the cards are dealt.
    The bot waits `pause` seconds before each action, and retries each for `patience` seconds.
    """
    rng = rng or random.Random()
    bot: Bot | None = None
    unseen: list[Event] = []
    answered = 0
    async with client.follow(code) as stream:
        async for news in stream:
            unseen.extend(news.update.events)
            view = news.caught_up if news.HasField("caught_up") else news.update.view
            stage = view.table.stage
            if stage in (Stage.STAGE_FINISHED, Stage.STAGE_CLOSED):
                return view
            if stage != Stage.STAGE_PLAYING:
                continue
            if not view.seat:
                raise Refused(Reason.REASON_NOT_SEATED, f"The bot has no seat in game {code}.")
            if bot is None:
                bot = make_bot(Rulebook((await client.get_edition(code)).edition), view.seat)
            for event in unseen:
                bot.observe(event)
            unseen.clear()
            prompt = view.position.prompt.id
            if not view.HasField("legal") or view.table.paused or prompt == answered:
                continue
            if pause:
                await asyncio.sleep(pause)
            try:
                await stream.act(prompt, bot.choose(view, rng), patience=patience)
                answered = prompt
            except Refused as refused:
                if refused.reason not in _OUT_OF_DATE:
                    raise
    raise Refused(Reason.REASON_UNAVAILABLE, "The game's stream closed before the game ended.")
