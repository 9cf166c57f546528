"""A bot at a server's table, as an ordinary client."""

import asyncio
import random
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from google.protobuf.text_format import MessageToString

from clueless.detective import Bot
from clueless.refusal import Refused
from clueless.rules import Rulebook
from clueless.v1.action_pb2 import Action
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
_ILLEGAL = frozenset({Reason.REASON_ILLEGAL_ACTION, Reason.REASON_BAD_REQUEST})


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
    If it raises an exception or chooses an illegal action, its seat resigns, so that the others
    can play on, and the error is raised here.
    """
    rng = rng or random.Random()
    book: Rulebook | None = None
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
            book = book or Rulebook((await client.get_edition(code)).edition)
            async with _resigning_on_error(client, code):
                if bot is None:
                    bot = make_bot(book, view.seat)
                for event in unseen:
                    bot.observe(event)
            unseen.clear()
            prompt = view.position.prompt.id
            if not view.HasField("legal") or view.table.paused or prompt == answered:
                continue
            if pause:
                await asyncio.sleep(pause)
            async with _resigning_on_error(client, code):
                action = _checked(bot.choose(view, rng))
            try:
                await stream.act(prompt, action, patience=patience)
                answered = prompt
            except Refused as refused:
                if refused.reason in _ILLEGAL:
                    async with _resigning_on_error(client, code):
                        raise _illegal(refused, action, view) from None
                if refused.reason not in _OUT_OF_DATE:
                    raise
    raise Refused(Reason.REASON_UNAVAILABLE, "The game's stream closed before the game ended.")


@asynccontextmanager
async def _resigning_on_error(client: Client, code: str) -> AsyncIterator[None]:
    try:
        yield
    except Exception as error:
        with suppress(Refused):
            await client.resign(code)
            error.add_note(f"The bot has resigned from game {code}, so that the others can go on.")
        raise


def _checked(action: object) -> Action:
    if not isinstance(action, Action):
        raise TypeError(f"The bot returned {type(action).__name__} from choose(), not an Action.")
    return action


def _illegal(refused: Refused, action: Action, view: View) -> Refused:
    chosen, legal = (MessageToString(each, as_one_line=True) for each in (action, view.legal))
    return Refused(
        refused.reason,
        f"The bot chose an illegal action ({chosen or 'nothing'}): {refused} "
        f"`view.legal` was: {legal}",
    )
