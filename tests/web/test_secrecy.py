import asyncio

from playwright.async_api import expect

from clueless.v1.table_pb2 import BOT_LEVEL_EXPERT, BOT_LEVEL_MEDIUM, Settings
from support.browsers import updates_in


async def test_no_frame_to_a_third_seat_or_a_spectator_holds_a_hidden_card(visit, client):
    code = await client.create_game(Settings(bot_pause_ms=0, clock_seconds=0))
    # Ann never accuses and both experts may guess wrongly, so the third bot never guesses.
    for level in (BOT_LEVEL_EXPERT, BOT_LEVEL_EXPERT, BOT_LEVEL_MEDIUM):
        await client.add_bot(code, level)
    ann = await (await visit()).sign_in("Ann", code)
    await client.start_game(code)
    sam = await (await visit()).sign_in("Sam")
    await sam.page.goto(f"{sam.origin}/g/{code}")
    await expect(sam.page.get_by_role("heading", level=1)).to_contain_text("watching")
    await client.resign(code)
    await asyncio.gather(ann.play_to_the_end(), sam.ending.wait_for(timeout=200_000))

    replay = await client.get_replay(code)
    (anns_seat,) = (each.character for each in replay.table.members if each.name == "Ann")
    hands = {hand.seat: list(hand.cards) for hand in replay.deal.hands}
    happened = {update.seq: update.events for update in replay.updates}
    last = next(seq for seq, events in happened.items() if any(e.HasField("ended") for e in events))
    between_others = [
        event
        for events in happened.values()
        for event in events
        if event.HasField("seen") and anns_seat not in (event.seen.seat, event.seen.holder)
    ]
    assert between_others

    for visitor, seat in ((ann, anns_seat), (sam, "")):
        received = set()
        for frame, news in zip(visitor.frames, visitor.news, strict=True):
            if news.update.seq >= last:
                break
            updates = updates_in(news)
            received.update(update.seq for update in updates)
            assert replay.deal.salt not in frame
            for view in (news.caught_up, *(update.view for update in updates)):
                assert list(view.hand) in ([], hands.get(seat))
                assert set(view.legal.show) <= set(view.hand)
                assert not view.position.HasField("ending")
            for event in (event for update in updates for event in update.events):
                assert event.WhichOneof("kind") not in ("ended", "unsealed")
                if event.HasField("hand"):
                    assert event.hand.seat == seat
                if event.HasField("seen"):
                    assert seat and seat in (event.seen.seat, event.seen.holder)
        assert received >= set(range(1, last))

    token = await ann.token()
    assert not any(token in url for url in ann.urls)
    await expect(sam.ending).to_contain_text("The seal holds")
