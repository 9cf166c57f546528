"""The commands about the table as a whole, once the cards are dealt or at any time."""

from clueless.v1.table_pb2 import Stage
from clueless_client.plain.dialogue import Dialogue, Leaving
from clueless_client.plain.lobby import pick_member, read_switch
from clueless_client.presenter.narration import Tone
from clueless_client.presenter.wording import member_name
from clueless_client.problem import Problem


async def say(talk: Dialogue, typed: str) -> None:
    if not typed:
        raise Problem("Type say, and then what you want to say.")
    await talk.game.reach(await talk.game.client.send_chat(talk.game.code, typed))


async def tell_team(talk: Dialogue, typed: str) -> None:
    if not typed:
        raise Problem("Type team, and then what you want to say to your team.")
    await talk.game.tell_team(typed)


async def history(talk: Dialogue, typed: str) -> None:
    count = int(typed) if typed.isdecimal() and len(typed) < 7 else 0
    for line in talk.game.story[-count:]:
        talk.say(f"\n{line.text}" if line.tone == Tone.TURN else line.text)


async def pictures(talk: Dialogue, typed: str) -> None:
    talk.pictures = read_switch(typed) if typed else not talk.pictures
    with talk.session.profile.edit() as memory:
        memory.pictures = talk.pictures
    how = "drawn" if talk.pictures else "described in words"
    talk.say(f"From now on the board and the notepad are {how}.")


async def pause(talk: Dialogue, _: str) -> None:
    await talk.game.reach(await talk.game.client.pause_game(talk.game.code, True))
    talk.tell_news()
    talk.say("Type unpause to go on.")


async def unpause(talk: Dialogue, _: str) -> None:
    await talk.game.reach(await talk.game.client.pause_game(talk.game.code, False))


async def end_game(talk: Dialogue, _: str) -> None:
    await talk.confirm("End the game for everyone, with no winner?")
    await talk.game.reach(await talk.game.client.end_game(talk.game.code))


async def lend(talk: Dialogue, typed: str) -> None:
    member = await pick_member(talk, typed, lambda m: not (m.bot or m.left or m.resigned))
    if member.away:
        raise Problem(f"A bot is already playing for {member_name(member)}.")
    await talk.game.reach(await talk.game.client.lend_seat(talk.game.code, member.player_id))


async def reclaim(talk: Dialogue, _: str) -> None:
    await talk.game.reach(await talk.game.client.reclaim_seat(talk.game.code))


async def auto_answer(talk: Dialogue, typed: str) -> None:
    enabled = read_switch(typed)
    await talk.game.reach(await talk.game.client.set_auto_answer(talk.game.code, enabled))
    talk.say(f"While you are out, {'the server shows' if enabled else 'you show'} your cards.")


async def skip(talk: Dialogue, _: str) -> None:
    game = talk.game
    await game.client.skip_to_end(game.code)
    await game.until(lambda: game.is_over or game.table.paused)


async def resign(talk: Dialogue, _: str) -> None:
    await talk.confirm("Resign? You can watch, but not play on.")
    await talk.game.reach(await talk.game.client.resign(talk.game.code))


async def leave(talk: Dialogue, _: str) -> None:
    game = talk.game
    if game.table.stage == Stage.STAGE_PLAYING:
        await talk.confirm("Give up your seat for good? To keep it, type quit instead.")
    await _warn_of_stopping(talk)
    await game.reach(await game.client.leave_game(game.code))
    raise Leaving


async def quit_(talk: Dialogue, _: str) -> None:
    await _warn_of_stopping(talk)
    raise Leaving


async def _warn_of_stopping(talk: Dialogue) -> None:
    game, private = talk.game, talk.session.private
    others = any(m.connected and m.player_id != game.player_id for m in game.table.members)
    if private and private.lan and others and not game.is_over:
        await talk.confirm("The server runs on this computer, and stops when you go. Go anyway?")
