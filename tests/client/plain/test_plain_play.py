"""People at the real command's standard input, on a real server."""

import json
import os
import pty
import re
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from clueless.editions import builtin

QUICK = ("--bot-pause", "0")
FIRST = ("--character", "scarlet")


def table_of_two(computer, *options):
    ann = computer.start("host", "--name", "Ann", *QUICK, *options)
    code = ann.expect(r"clueless join (\w+) --server 127\.0\.0\.1:\d+$")[1]
    bob = computer.start("join", code.lower(), "--name", "Bob")
    bob.expect("Waiting for Ann to start")
    ann.expect("Bob joined")
    return code, ann, bob


@pytest.mark.parametrize("edition", builtin())
def test_a_whole_game_can_be_typed_ahead(computer, edition):
    options = ("--edition", edition, "--players", 3, "--bots", "medium")
    shown = computer.run("play", *options, *QUICK, typed="1\n" * 3000).stdout
    assert re.search(r"wins! The envelope held .*\n\nThe hands were:", shown)
    assert "The seal holds" in shown
    assert "Choose a number" not in shown
    assert "\x1b" not in shown


@pytest.mark.parametrize("edition", builtin())
def test_two_people_play_a_whole_game_and_then_a_rematch(computer, edition):
    code, ann, bob = table_of_two(computer, "--edition", edition, "--assist", "full")
    ann.type("start")
    for person in (ann, bob):
        person.expect("The cards are dealt")
    with ThreadPoolExecutor() as pool:
        playing = [pool.submit(person.follow_hints) for person in (ann, bob)]
        for each in playing:
            each.result()
    assert sorted("You win!" in person.transcript for person in (ann, bob)) == [False, True]
    assert all("The seal holds" in person.transcript for person in (ann, bob))
    ann.ask("review", "(?i)sure")
    ann.ask("coach", r"The coach, to .* \(Ann\)")
    ann.ask("coach bob", r"The coach, to .* \(Bob\)")
    following = {person.ask("rematch", r"^Game (\w+): ")[1] for person in (ann, bob)}
    assert len(following - {code}) == 1
    ann.expect("The cards are dealt")
    assert "Your seat is kept" in bob.finish()
    scores = [
        json.loads(computer.run("stats", "--json", "--name", n).stdout) for n in ("Ann", "Bob")
    ]
    assert sorted((each["games"], each["wins"]) for each in scores) == [(1, 0), (1, 1)]


def test_a_host_sets_the_clock_hands_on_and_declines_at_a_table_without_spectators(computer):
    code, ann, bob = table_of_two(computer, "--no-spectators", "--clock", "none")
    assert "barred spectators" in computer.run("watch", code, "--name", "Eve", status=1).stderr
    ann.ask("start", "The cards are dealt")
    ann.ask("clock 5s", "at least 10 seconds")
    ann.ask("clock 5m", "You set the clock to 5 minutes a turn.")
    ann.ask("host bob", "Bob became the host.")
    bob.expect("You became the host.")
    bob.type("end game", "yes")
    bob.expect("What next?")
    bob.ask("rematch", r"^Game \w+: .*5 minutes a turn.*no spectators")
    ann.expect(r"\d\. Decline")
    ann.ask("decline", "You will not play in the rematch.")
    bob.expect("anyone can join")
    bob.type("leave")
    assert "Your seat is kept" not in bob.finish()
    ann.expect("The rematch was withdrawn.")


def test_what_people_type_is_understood_or_explained(computer):
    ann = computer.start("play", "--players", 2, *FIRST, *QUICK)
    ann.expect("Your turn")
    ann.ask("99", "Choose a number from 1 to 3")
    ann.ask("notpad", 'Reading "notpad" as "notepad"')
    ann.ask("h", "could be")
    ann.ask("move kitchen", 'No place in reach matches "kitchen"')
    ann.ask("suggest plum rope", "You cannot suggest now")
    ann.ask("hint", "--assist full")
    ann.ask("accuse mrs rope hall", "could be Mrs. White or Mrs. Peacock")
    ann.ask("accuse rope knife", "Name only one weapon")
    ann.ask("  ACCUSE  lead pipe, Prof. Plum", "Which room")
    ann.ask("zebra", "No room matches")
    ann.ask("bil", "Accuse Professor Plum, with the Lead Pipe, in the Billiard Room[?]")
    ann.ask("no", "Nothing was done")
    ann.ask("lounge", "You moved to the hallway between Hall and Lounge")
    ann.ask("pictures off", "in words")
    ann.ask("board", "^The hallway between Hall and Lounge: you")
    ann.finish()


def test_sentences_and_near_misses_are_understood(computer):
    ann = computer.start("play", "--players", 2, "--character", "scarlett", *QUICK)
    ann.expect("You are Miss Scarlet")
    held = ann.expect(r"^Your cards: (.*?),")[1]
    ann.expect("Your turn")
    ann.ask("I roll", "You cannot roll now")
    ann.ask("i want to go to the kitchen", 'No place in reach matches "to the kitchen"')
    ann.ask("in the kichen", 'Reading "kichen" as "kitchen"')
    ann.ask("scarlet with the candelstick", "You cannot suggest now.* begin with accuse")
    ann.ask("show me my cards", "^Your cards")
    ann.ask(f"I'd like to acuse {held}", 'Reading "acuse" as "accuse"')
    while "crossed off" not in ann.expect(r"^Which|crossed off")[0]:
        ann.type("1")
    ann.ask("no", "Nothing was done")
    ann.ask("mark rpoe x", "Marked: Rope")
    ann.ask("accuse plum, rope, hall", "Accuse Professor Plum")
    assert "crossed off the Rope!" in "".join(ann.seen[-4:])
    ann.ask("nope", "Nothing was done")
    ann.ask("lunge", "You moved to the hallway between Hall and Lounge")
    assert "clueless join" not in ann.transcript
    ann.finish()


def test_cards_by_themselves_are_a_suggestion(computer):
    _, ann, bob = table_of_two(computer, *FIRST)
    ann.type("start the game", "I move to the hallway between hall and lounge", "I'm done")
    bob.expect("Your turn")
    bob.type("please end my turn")
    ann.ask("let's go to the lounge", "You moved to the Lounge")
    ann.ask("it was plum with the rope in the lounge", "could be: suggest or accuse")
    ann.ask("scarlet with the candelstick", 'Reading "candelstick" as "candlestick"')
    ann.expect("Your suggestion: Miss Scarlet, with the Candlestick, in the Lounge")


def test_nothing_that_cannot_be_undone_is_done_on_a_guess(computer):
    _, ann, bob = table_of_two(computer, "--edition", "big-bang")
    ann.ask("strat", "Did you mean start")
    ann.ask("start over", "Type start by itself")
    ann.type("start")
    bob.expect("The cards are dealt")
    if ann.expect("^(Your turn|Waiting for .* to play)")[1] != "Your turn":
        ann = bob
    ann.ask("I don't want to roll", "is not a choice")
    ann.ask("roll over and die", "Type roll by itself to roll the dice")
    ann.ask("leave the kitchen", "Type leave by itself")
    ann.ask("end it all", "Type end by itself|cannot end")
    ann.ask("use the stairs", "Type power by itself|cannot use")
    ann.ask("draw the board", r"\(you\)")
    assert "rolled" not in ann.transcript.rpartition("Your turn")[2]
    ann.ask("I roll the dice!", "You rolled")


def test_a_terminal_is_read_in_its_own_encoding(computer):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, "Zoë\nquit\n".encode("cp850"))
    env = computer.env | {"PYTHONIOENCODING": "cp850"}
    shown = subprocess.check_output(computer.command("host"), stdin=terminal, env=env)
    os.close(keyboard)
    os.close(terminal)
    assert "Zoë: no character yet" in shown.decode("cp850")


def test_marks_and_notes_survive_the_end_of_input_and_ctrl_c(computer):
    typed = "mark lead pipe ?\nmark plum, me ✓\nmark rope x\nunmark rope\nnote Watch [b]Plum\n"
    shown = computer.run("play", *FIRST, *QUICK, "--assist", "manual", typed=typed).stdout
    code = re.search(r"Your seat is kept.*\n  clueless resume (\w+)\n$", shown)[1]
    ann = computer.start("resume")
    ann.expect(f"^Game {code}")
    ann.ask("notepad", r"Plum .*\[✓\]")
    ann.expect(r"Pipe .*\[\?\]")
    ann.expect(r"^Watch \[b\]Plum")
    assert "[x]" not in ann.transcript
    ann.process.send_signal(signal.SIGINT)
    ann.expect("Your seat is kept")
    ann.finish()


def test_the_host_runs_the_lobby(computer):
    code, ann, bob = table_of_two(computer, "--private", "--clock", "2m")
    assert "2 minutes a turn" in bob.transcript
    bob.ask("character prof plum", "You will play as Professor Plum")
    ann.ask("character plum", "(?i)taken|already")
    bob.ask("say hello [red]😀", r"\[chat\] Bob: hello \[red\]😀")
    ann.ask("bot expert mustard", "joined as Colonel Mustard")
    ann.ask("players", "Colonel Mustard, expert bot")
    ann.ask("remove mustard", "The host removed")
    assert code not in computer.run("games", "--open", "--name", "Eve").stdout
    ann.ask("set private off", "; public")
    assert code in computer.run("games", "--open", "--name", "Eve").stdout
    ann.ask("set edition big bang", "Settings: The Big Bang")
    ann.ask("set deck off", "no Sheldon cards")
    bob.ask("character penny", "You will play as Penny")
    ann.type("remove bob", "yes")
    bob.expect("The host removed you")
    assert "seat is kept" not in bob.finish()
    ann.type("end game", "yes")
    ann.expect("The lobby closed")
    ann.finish()


def test_the_host_pauses_lends_and_ends_while_a_spectator_sees_no_card(computer):
    code, ann, bob = table_of_two(computer, *FIRST)
    eve = computer.start("watch", code, "--name", "Eve")
    eve.expect("Waiting for Ann to start")
    eve.process.stdin.close()
    ann.ask("start", "Your turn")
    ann.ask("pause", "Type unpause")
    bob.expect("The host paused")
    ann.ask("unpause", "Your turn")
    assert f"clueless resume {code} --name Bob" in bob.finish()
    ann.expect("Bob disconnected")
    ann.ask("lend bob", "A bot is playing for Bob")
    bob = computer.start("resume", "--name", "Bob")
    ann.expect("Bob took the seat back")
    bob.type("leave", "yes")
    ann.expect("Bob left")
    ann.type("end game", "yes")
    ann.expect("called off")
    assert "called off" in eve.finish()
    assert "cards:" not in eve.transcript


def test_a_spectator_of_a_lobby_can_take_a_seat(computer):
    ann = computer.start("host", "--name", "Ann")
    code = ann.expect(r"clueless join (\w+)")[1]
    eve = computer.start("watch", code, "--name", "Eve")
    eve.ask("join", "You joined")
    ann.expect(r"1\. Start")
    assert f"clueless resume {code} --name Eve" in eve.finish()


def test_teammates_share_a_notepad_and_a_chat_that_the_others_do_not_hear(computer):
    code, ann, bob = table_of_two(computer, "--edition", "big-bang", "--teams")
    cat = computer.start("join", code, "--name", "Cat", "--team", 2)
    cat.expect("Waiting for Ann")
    cat.ask("team 1", "You will play in team 1")
    ann.ask("start", "The cards are dealt")
    ann.ask("note it was Raj", "Noted")
    ann.ask("team psst", "team chat")
    cat.expect(r"\[team chat\] Ann: psst")
    cat.ask("notes", "it was Raj")
    ann.ask("say aloud", "aloud")
    bob.expect("aloud")
    assert "psst" not in bob.transcript


def test_someone_who_is_out_skips_to_the_end_and_replays_the_game(computer, tmp_path):
    typed = "auto\nresign\nyes\nskip\n"
    shown = computer.run("play", *FIRST, "--bots", "medium", "--bot-pause", 60, typed=typed).stdout
    code, ending = re.search(r"^Game (\w+)", shown)[1], re.search(r".* wins! .*", shown)[0]
    file = tmp_path / "game.json"
    computer.run("play", *FIRST)
    file.write_text(computer.run("export").stdout)
    assert json.loads(computer.run("review", "--json").stdout)["game"] == code
    replayed = computer.run("replay", code).stdout
    assert replayed == computer.run("replay", file).stdout == computer.run("replay").stdout
    assert ending in replayed
    assert "a card." not in replayed
    stepped = computer.run("replay", file, typed="\n3\nback\nboard\nquit\n").stdout
    assert re.findall(r"^Turn (\d+)", stepped, re.M) == ["1", "3", "2"]
    computer.run("export", code, "--name", "Eve", status=1)


def test_a_quick_match_fills_up_and_starts(computer):
    ann = computer.start("quick", "--edition", "big")
    ann.expect("Big Bang")
    ann.expect("The cards are dealt")
    ann.type("leave", "yes")
    ann.finish()


def test_a_player_can_leave_a_finished_game(computer):
    shown = computer.run("play", *FIRST, typed="end game\nyes\nleave\nyes\nhelp\n").stdout
    assert shown.endswith("You left.\n")


def test_a_host_types_house_rules_and_a_guest_sees_them(computer):
    _, ann, bob = table_of_two(computer, "--edition", "classic", "--rule", "one-die")
    ann.ask("set rule accuse-in-centre", "has no centre")
    ann.ask("set rule last-seat-wins", "one die, the last player left wins")
    ann.ask("set edition clue-less", "Clue-Less; house rules: the last player left wins;")
    bob.ask("rules", "If everyone else is out, you win")
    ann.ask("start", "The cards are dealt")
    ann.type("resign", "yes")
    bob.expect(r"Everyone else is out\. You win!")
    bob.ask("replay", "house rules: the last player left wins")
