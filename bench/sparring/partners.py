"""The bots that can sit at a sparring table, by name."""

from functools import partial

from bench.sparring.bluffers import Bluffer, ExpertBluffer
from bench.sparring.released import ReleasedExpert, ReleasedMedium
from clueless.detective import make_bot
from clueless.detective.arena import BotMaker
from clueless.v1.table_pb2 import BOT_LEVEL_EASY, BOT_LEVEL_EXPERT, BOT_LEVEL_MEDIUM

BOTS: dict[str, BotMaker] = {
    "easy": partial(make_bot, BOT_LEVEL_EASY),
    "medium": partial(make_bot, BOT_LEVEL_MEDIUM),
    "expert": partial(make_bot, BOT_LEVEL_EXPERT),
    "released": ReleasedExpert,
    "released-medium": ReleasedMedium,
    "bluffer": Bluffer,
    "expert-bluffer": ExpertBluffer,
}
