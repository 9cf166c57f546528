"""The calls of RecordService. A page costs the same however many players there are."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from clueless.club import profiles
from clueless.club.ratings import describe
from clueless.editions import DEFAULT
from clueless.refusal import Refused
from clueless.table.visibility import require_replayable
from clueless.v1 import record_pb2 as pb
from clueless.v1.edition_pb2 import Edition
from clueless.v1.record_pb2 import GameResult, Person, Score
from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST
from clueless.v1.stored_pb2 import GameRecord
from clueless_server.api.auth import Caller
from clueless_server.api.club.people import People
from clueless_server.api.limits import Limits
from clueless_server.api.queries import MAX_PAGE, page_size
from clueless_server.store.club import ratings
from clueless_server.store.connection import Store
from clueless_server.store.games.records import read_records
from clueless_server.store.players.history import read_rows, read_totals

PROFILE_ROWS = 1000
CHART_POINTS = 200


@dataclass
class Records:
    store: Store
    limits: Limits
    people: People
    offered_edition: Callable[[str], Edition]

    async def get_leaderboard(
        self, caller: Caller, request: pb.GetLeaderboardRequest
    ) -> pb.GetLeaderboardResponse:
        edition, size = request.edition or DEFAULT, page_size(request.page_size)
        start = size * (max(request.page, 1) - 1)
        leaders, count = await ratings.read_leaders(self.store, edition, start, size)
        # An edition that the server no longer offers keeps its leaderboard.
        if not count:
            self.offered_edition(edition)
        board = pb.GetLeaderboardResponse(players=count, pages=math.ceil(count / size))
        for player_id, ranked in leaders.items():
            board.leaders.add(person=Person(id=player_id), rating=describe(edition, *ranked))
        if mine := await ratings.read_rating(self.store, caller.id, edition):
            board.mine.CopyFrom(describe(edition, *mine))
        await self.people.name_all(leader.person for leader in board.leaders)
        return board

    async def get_profile(
        self, caller: Caller, request: pb.GetProfileRequest
    ) -> pb.GetProfileResponse:
        self.limits.histories.spend(caller.id)
        player = await self.people.find(request.player or caller.id)
        return pb.GetProfileResponse(profile=await self.profile_of(player.id, caller))

    async def profile_of(self, player_id: str, viewer: Caller) -> pb.Profile:
        totals = await read_totals(self.store, player_id)
        rows = await read_rows(self.store, player_id, totals.rows, PROFILE_ROWS)
        # Even the time of a point on two charts would show who met in a private game.
        results = [row for row in rows if profiles.may_see(row, viewer.id)]
        profile = pb.Profile(
            person=Person(id=player_id),
            with_people=Score(games=totals.people_games, wins=totals.people_wins),
            with_bots=Score(games=totals.bots_games, wins=totals.bots_wins),
            earlier=totals.earlier,
            rivals=profiles.rivals_of(player_id, results, viewer.id),
        )
        chooser = await self.people.read(viewer.id)
        if player_id in chooser.blocked:
            profile.relation = pb.RELATION_BLOCKED
        elif player_id in chooser.muted:
            profile.relation = pb.RELATION_MUTED
        for edition in await ratings.read_editions(self.store, player_id):
            if ranked := await ratings.read_rating(self.store, player_id, edition):
                rating = describe(edition, *ranked)
                rated = [each for each in results if each.rated and each.edition == edition]
                rating.chart.extend(await self._chart(player_id, rated[:CHART_POINTS][::-1]))
                profile.ratings.append(rating)
        await self.people.name_all([profile.person, *(rival.person for rival in profile.rivals)])
        return profile

    async def _chart(self, player_id: str, results: list[GameResult]) -> list[pb.RatingPoint]:
        steps = zip(results, await ratings.read_steps(self.store, player_id, results), strict=True)
        return [pb.RatingPoint(at_ms=game.ended_ms, value=s.after) for game, s in steps if s]

    async def get_history(
        self, caller: Caller, request: pb.GetHistoryRequest
    ) -> pb.GetHistoryResponse:
        self.limits.histories.spend(caller.id)
        player = await self.people.find(request.player or caller.id)
        size, last = page_size(request.page_size), (await read_totals(self.store, player.id)).rows
        if token := request.page_token:
            if not (token.isascii() and token.isdigit() and len(token) < 10):
                raise Refused(REASON_BAD_REQUEST, "That page token did not come from this server.")
            last = min(last, int(token))
        return pb.GetHistoryResponse(
            person=await self.people.person(player.id),
            results=await self._page(player.id, caller.id, last, size),
            next_page_token=str(last - size) if last > size else "",
        )

    async def all_results(self, player_id: str) -> list[GameResult]:
        results = []
        for last in range((await read_totals(self.store, player_id)).rows, 0, -MAX_PAGE):
            results += await self._page(player_id, player_id, last, MAX_PAGE)
        return results

    async def _page(self, player_id: str, viewer_id: str, last: int, size: int) -> list[GameResult]:
        rows = await read_rows(self.store, player_id, last, size)
        results = [row for row in rows if profiles.may_see(row, viewer_id)]
        steps = await ratings.read_steps(self.store, player_id, results)
        games = await read_records(self.store, [result.code for result in results])
        for result, step in zip(results, steps, strict=True):
            if step:
                result.rating_change = step.after - step.before
            result.replayable = _is_replayable(games.get(result.code), result, viewer_id)
        await self.people.name_all(each.person for result in results for each in result.placings)
        return results


def _is_replayable(record: GameRecord | None, result: GameResult, viewer_id: str) -> bool:
    if record is None or record.table.created_ms != result.created_ms:
        return False
    try:
        require_replayable(record, viewer_id)
    except Refused:
        return False
    return True
