import io

from clueless_server.store.backup.export import export
from clueless_server.store.backup.file import read_entries, write_entries
from clueless_server.store.backup.restore import restore
from support.club import (
    ADMIN,
    PASSWORD,
    account,
    beat,
    count_results,
    deal,
    guest,
    log_in,
    new_league,
    play_round,
    win,
)
from support.refusals import refusal_of


async def test_a_backup_holds_the_whole_club(gateway, new_gateway, ann, bob, cat):
    league_id = await new_league(ann, ann, bob, cat, game={"rated": True})
    code = await play_round(ann, league_id, bob, ann, cat)
    await ann.change(league_id, "NEW_SEASON")
    await beat(await account(gateway, "Pest"), cat, rated=True)
    await cat.Report(player="Pest", reason="Cheats.")
    await gateway.call("Moderate", ADMIN, player="Pest", ban="Cheats.")
    await win(await deal(ann, bob, rated=True), ann, bob)
    await write_entries(file := io.BytesIO(), export(gateway.store))

    async def all_there_is(player):
        await count_results(player.gateway)
        return [
            await player.ExportData(),
            await player.GetLeaderboard(),
            await player.league(league_id, season=1),
            await player.GetLeagueReplay(league=league_id, code=code),
            await player.gateway.call("ListReports", ADMIN),
            await player.gateway.call("GetAdminLog", ADMIN),
        ]

    before = await all_there_is(ann)
    assert (before[1].players, before[1].mine.games) == (3, 2)
    await restore(gateway.store, read_entries(file), replace=True)
    restored = await new_gateway()
    assert await all_there_is(ann.through(restored)) == before
    assert await refusal_of(log_in(restored, "Pest")) == "BANNED"
    copycat = await guest(restored, "B0B")
    assert await refusal_of(copycat.Register(password=PASSWORD)) == "NAME_TAKEN"
