import pytest

from clueless.refusal import Refused
from clueless.table import desk
from clueless.v1.service_pb2 import SendTeamChatRequest as Say
from clueless.v1.service_pb2 import WriteNotesRequest as Write
from clueless.v1.stored_pb2 import DeskRecord
from clueless.v1.view_pb2 import Mark
from support.tables import Hosted


@pytest.fixture
def game():
    return Hosted.playing("ann:penny bob:raj cat dan", "big-bang", teams=True)


def write(game, *requests, who="ann", before=None):
    stored = before or DeskRecord()
    for request in requests:
        stored = desk.write(game.book.edition, game.record, stored, who, request, game.now_ms)
    return stored


def test_marks_change_box_by_box_and_notes_only_when_given(game):
    amy = Mark(card="amy", holder="raj", symbol="?")
    roof = Mark(card="roof", holder="face-down", symbol="✓")
    stored = write(
        game,
        Write(marks=[amy, roof], notes="line one\r\n\tline two"),
        Write(marks=[Mark(card="amy", holder="raj")]),
    )
    assert (list(stored.desk.marks), stored.desk.notes) == ([roof], "line one\n\tline two")
    assert stored.desk.revision == 2
    assert write(game, Write(notes=""), before=stored).desk.notes == ""


@pytest.mark.parametrize(
    "bad",
    [
        Write(marks=[Mark(card="plum", holder="raj", symbol="x")]),
        Write(marks=[Mark(card="amy", holder="howard", symbol="x")]),
        Write(marks=[Mark(card="amy", holder="raj", symbol="maybe")]),
        Write(marks=[Mark(card="amy", holder="raj", symbol="x")], notes="n" * 4001),
        Write(notes="\x1b[2J"),
        Say(text=""),
    ],
)
def test_a_bad_request_leaves_the_desk_as_it_was(game, bad):
    before = write(game, Write(notes="kept"))
    with pytest.raises(Refused):
        write(game, bad, before=before)
    assert before == write(game, Write(notes="kept"))


def test_a_retried_message_is_said_once_and_a_teammates_id_is_their_own(game):
    said = write(game, Say(text="the roof", request_id="one"))
    assert write(game, Say(text="the roof", request_id="one"), before=said) is said
    both = write(game, Say(text="no", request_id="one"), who="cat", before=said)
    assert [message.chat.name for message in both.desk.team_chat] == ["Ann", "Cat"]


def test_the_last_hundred_team_messages_are_kept(game):
    stored = write(game, *(Say(text=str(number)) for number in range(105)))
    assert [message.number for message in stored.desk.team_chat] == list(range(6, 106))


def test_a_desk_needs_a_seat_and_a_deal_and_team_chat_needs_teams(game):
    with pytest.raises(Refused, match="no seat"):
        write(game, Write(), who="zed")
    with pytest.raises(Refused, match="no seat"):
        write(game.do("ann", "leave_game"), Write())
    with pytest.raises(Refused, match="begin with the deal"):
        write(Hosted(), Write())
    with pytest.raises(Refused, match="no teams"):
        write(Hosted.playing("ann bob"), Say(text="psst"))


def test_an_edit_of_notes_that_have_changed_since_is_refused(game):
    theirs = write(game, Write(notes="the roof", revision=0), who="cat")
    with pytest.raises(Refused, match="have changed"):
        write(game, Write(notes="Amy", revision=0), before=theirs)
    for request in (Write(notes="Amy", revision=1), Write(notes="Amy")):
        assert write(game, request, before=theirs).desk.notes == "Amy"


def test_marks_team_chat_and_the_same_notes_do_not_make_an_edit_stale(game):
    mark = Mark(card="amy", holder="raj", symbol="?")
    busy = write(game, Say(text="hm"), Write(marks=[mark]), Write(notes=""), who="cat")
    twice = [Write(notes="Amy", revision=0)] * 2
    assert write(game, *twice, before=busy).desk.notes == "Amy"
