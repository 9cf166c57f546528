"""Reads the arguments of the typed commands for chat, the host's powers, seats and quitting."""

from clueless.names import match
from clueless_client.plain.dialogue import Dialogue, ExitTable
from clueless_client.plain.lobby import read_switch
from clueless_client.presenter import commands
from clueless_client.presenter.game_options import read_clock
from clueless_client.presenter.narration import Tone
from clueless_client.problem import Problem


async def say(dialogue: Dialogue, typed: str) -> None:
    if not typed:
        raise Problem("Type say, and then what you want to say.")
    await dialogue.run(commands.CHAT, typed)


async def tell_team(dialogue: Dialogue, typed: str) -> None:
    if not typed:
        raise Problem("Type team, and then what you want to say to your team.")
    await dialogue.run(commands.TEAM_CHAT, typed)


async def history(dialogue: Dialogue, typed: str) -> None:
    count = int(typed) if typed.isdecimal() and len(typed) < 7 else 0
    for line in dialogue.game.story[-count:]:
        dialogue.say(f"\n{line.text}" if line.tone == Tone.TURN else line.text)


async def pictures(dialogue: Dialogue, typed: str) -> None:
    dialogue.pictures = read_switch(typed) if typed else not dialogue.pictures
    with dialogue.table.session.profile.edit() as saved:
        saved.pictures = dialogue.pictures
    how = "drawn" if dialogue.pictures else "described in words"
    dialogue.say(f"From now on the board and the notepad are {how}.")


async def idle_turns(dialogue: Dialogue, typed: str) -> None:
    routine = dialogue.table.routine
    answers = {True: ("end", "on", "yes"), False: ("wait", "off", "no")}
    routine.enable(match(typed, answers, "answer") if typed else not routine.enabled)
    what = "ends by itself" if routine.enabled else "waits for you"
    dialogue.say(f"From now on a turn with nothing left to decide {what}.")


async def pause(dialogue: Dialogue, _: str) -> None:
    await dialogue.run(commands.PAUSE)
    dialogue.print_new_lines()
    dialogue.say("Type unpause to go on.")


async def lend(dialogue: Dialogue, typed: str) -> None:
    targets = dialogue.table.require(commands.LEND).targets
    await dialogue.run(commands.LEND, await dialogue.pick_target(targets, typed))


async def transfer_host(dialogue: Dialogue, typed: str) -> None:
    targets = dialogue.table.require(commands.TRANSFER_HOST).targets
    await dialogue.run(commands.TRANSFER_HOST, await dialogue.pick_target(targets, typed))


async def set_clock(dialogue: Dialogue, typed: str) -> None:
    if not typed:
        raise Problem("Type clock, and then a time for each turn: 90s, 3m, 12h, 2d or none.")
    seconds = read_clock(typed)
    if seconds == dialogue.game.table.clock_seconds:
        raise Problem("That is how the clock is set already.")
    await dialogue.run(commands.SET_CLOCK, seconds)


async def auto_answer(dialogue: Dialogue, typed: str) -> None:
    enabled = read_switch(typed)
    await dialogue.run(commands.AUTO_ANSWER, enabled)
    dialogue.say(f"While you are out, {'the server shows' if enabled else 'you show'} your cards.")


async def skip(dialogue: Dialogue, _: str) -> None:
    game = dialogue.game
    await dialogue.run(commands.SKIP)
    # Piped input may end with this command, and should still show the result.
    await game.until(lambda: game.is_over or game.table.paused)


async def quit_(dialogue: Dialogue, _: str) -> None:
    if await dialogue.table.confirm_quit(dialogue.accept):
        raise ExitTable
