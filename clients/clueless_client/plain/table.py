"""The commands about the table as a whole, once the cards are dealt or at any time."""

from clueless.v1.table_pb2 import Stage
from clueless_client.plain.dialogue import Dialogue, ExitTable
from clueless_client.plain.lobby import pick_member, read_switch
from clueless_client.presenter.narration import Tone
from clueless_client.presenter.wording import member_name
from clueless_client.problem import Problem


async def say(dialogue: Dialogue, typed: str) -> None:
    if not typed:
        raise Problem("Type say, and then what you want to say.")
    await dialogue.game.wait_for_update(
        await dialogue.game.client.send_chat(dialogue.game.code, typed)
    )


async def tell_team(dialogue: Dialogue, typed: str) -> None:
    if not typed:
        raise Problem("Type team, and then what you want to say to your team.")
    await dialogue.game.tell_team(typed)


async def history(dialogue: Dialogue, typed: str) -> None:
    count = int(typed) if typed.isdecimal() and len(typed) < 7 else 0
    for line in dialogue.game.story[-count:]:
        dialogue.say(f"\n{line.text}" if line.tone == Tone.TURN else line.text)


async def pictures(dialogue: Dialogue, typed: str) -> None:
    dialogue.pictures = read_switch(typed) if typed else not dialogue.pictures
    with dialogue.session.profile.edit() as saved:
        saved.pictures = dialogue.pictures
    how = "drawn" if dialogue.pictures else "described in words"
    dialogue.say(f"From now on the board and the notepad are {how}.")


async def pause(dialogue: Dialogue, _: str) -> None:
    await dialogue.game.wait_for_update(
        await dialogue.game.client.pause_game(dialogue.game.code, True)
    )
    dialogue.print_new_lines()
    dialogue.say("Type unpause to go on.")


async def unpause(dialogue: Dialogue, _: str) -> None:
    await dialogue.game.wait_for_update(
        await dialogue.game.client.pause_game(dialogue.game.code, False)
    )


async def end_game(dialogue: Dialogue, _: str) -> None:
    await dialogue.confirm("End the game for everyone, with no winner?")
    await dialogue.game.wait_for_update(await dialogue.game.client.end_game(dialogue.game.code))


async def lend(dialogue: Dialogue, typed: str) -> None:
    member = await pick_member(dialogue, typed, lambda m: not (m.bot or m.left or m.resigned))
    if member.away:
        raise Problem(f"A bot is already playing for {member_name(member)}.")
    await dialogue.game.wait_for_update(
        await dialogue.game.client.lend_seat(dialogue.game.code, member.player_id)
    )


async def reclaim(dialogue: Dialogue, _: str) -> None:
    await dialogue.game.wait_for_update(await dialogue.game.client.reclaim_seat(dialogue.game.code))


async def auto_answer(dialogue: Dialogue, typed: str) -> None:
    enabled = read_switch(typed)
    await dialogue.game.wait_for_update(
        await dialogue.game.client.set_auto_answer(dialogue.game.code, enabled)
    )
    dialogue.say(f"While you are out, {'the server shows' if enabled else 'you show'} your cards.")


async def skip(dialogue: Dialogue, _: str) -> None:
    game = dialogue.game
    await game.client.skip_to_end(game.code)
    await game.until(lambda: game.is_over or game.table.paused)


async def resign(dialogue: Dialogue, _: str) -> None:
    await dialogue.confirm("Resign? You can watch, but not play on.")
    await dialogue.game.wait_for_update(await dialogue.game.client.resign(dialogue.game.code))


async def leave(dialogue: Dialogue, _: str) -> None:
    game = dialogue.game
    if game.table.stage == Stage.STAGE_PLAYING:
        await dialogue.confirm("Give up your seat for good? To keep it, type quit instead.")
    await _warn_of_stopping(dialogue)
    await game.wait_for_update(await game.client.leave_game(game.code))
    raise ExitTable


async def quit_(dialogue: Dialogue, _: str) -> None:
    await _warn_of_stopping(dialogue)
    raise ExitTable


async def _warn_of_stopping(dialogue: Dialogue) -> None:
    game, private = dialogue.game, dialogue.session.private
    others = any(m.connected and m.player_id != game.player_id for m in game.table.members)
    if private and private.lan and others and not game.is_over:
        await dialogue.confirm(
            "The server runs on this computer, and stops when you go. Go anyway?"
        )
