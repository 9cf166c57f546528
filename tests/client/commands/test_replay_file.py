import contextlib
import copy
import json
import random

import pytest

from clueless import rules
from clueless.editions import builtin
from clueless.v1.action_pb2 import Action
from clueless.v1.view_pb2 import Replay, Update
from clueless_client.commands.shared.replay_file import read_replay, to_json
from clueless_client.plain.board import board_picture
from clueless_client.presenter.narration import narrate
from clueless_client.presenter.wording import Wording
from clueless_client.problem import Problem


@pytest.fixture(scope="module")
def replay():
    book = rules.Rulebook(builtin()["clue-less"])
    dealt = rules.deal(book, ["plum", "green"], bytes(32))
    moved = rules.act(book, dealt.state, "green", Action(move=dealt.state.legal.move[0]))
    ended = rules.call_off(book, moved.state)
    return Replay(
        format=1,
        edition=book.edition,
        table={"code": "CCCCCC"},
        position=ended.state.position,
        deal=ended.events[-1].unsealed,
        updates=[Update(events=step.events) for step in (dealt, moved, ended)],
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_replay_is_read_back_however_a_shell_saved_it(replay, tmp_path, encoding):
    (tmp_path / "game").write_text(to_json(replay), encoding, newline="\r\n")
    assert read_replay(tmp_path / "game") == replay


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "not JSON"),
        (b"\x89PNG", "not JSON"),
        (b"[" * 100_000, "not a game"),
        (b"[1]", "no format number"),
        (b'{"format": 2}', "newer"),
        (b'{"format": 1}', "no edition"),
        (b'{"format": 1, "updates": 3}', "updates"),
    ],
    ids=range(7),
)
def test_a_file_that_is_no_replay_is_refused_with_the_cause(tmp_path, content, complaint):
    (tmp_path / "game").write_bytes(content)
    with pytest.raises(Problem, match=complaint):
        read_replay(tmp_path / "game")


def test_a_card_without_a_name_is_refused(replay, tmp_path):
    replay = copy.deepcopy(replay)
    replay.edition.cards[0].name = ""
    (tmp_path / "game").write_text(to_json(replay))
    with pytest.raises(Problem, match="has no name"):
        read_replay(tmp_path / "game")


def test_a_replay_damaged_anywhere_is_refused_or_can_be_shown(replay, tmp_path):
    whole, rng, shown = json.loads(to_json(replay)), random.Random(1), 0
    for _ in range(250):
        holder = document = copy.deepcopy(whole)
        while True:
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (holder[key] and isinstance(holder[key], dict | list)) or rng.random() < 0.1:
                break
            holder = holder[key]
        holder[key] = rng.choice([None, "", "zzz", 0, 200, 10**9, [], {}])
        (tmp_path / "game").write_text(json.dumps(document))
        with contextlib.suppress(Problem):
            read = read_replay(tmp_path / "game")
            board_picture(read.edition, read.edition.board.starts)
            for update in read.updates:
                narrate(update.events, Wording(read.edition, read.table))
            shown += 1
    assert 0 < shown < 250
