"""The log keeps what a command meant, and no padding."""

import pytest

from clueless.refusal import Refused
from clueless.table import desk
from clueless.v1.service_pb2 import SendChatRequest, SendTeamChatRequest, WriteNotesRequest
from clueless.v1.stored_pb2 import DeskRecord
from support.tables import Hosted

PADDING = " " * 8000


def test_a_chat_is_stored_as_it_is_shown():
    game = Hosted().do("ann", "send_chat", {"text": "hi" + PADDING})
    assert game.log[-1].command.send_chat.text == "hi"


def test_a_character_or_team_that_was_ignored_is_not_stored():
    teams = Hosted("big-bang", teams=True).do("ann", "pick_character", {"character": "amy"})
    rematch = Hosted(opening={"returning": [{"player_id": "ann"}, {"player_id": "bob"}]})
    for game, team in [(teams, 1), (rematch, 0)]:
        game.do("bob", "join_game", {"team": 1, "character": PADDING})
        stored = game.log[-1].command.join_game
        assert (stored.character, stored.team) == ("", team)


def test_an_unknown_field_is_not_stored():
    request = SendChatRequest.FromString(b"\x1a\x02hi\xfa\x07\x7f" + b"x" * 127)
    assert b"xxx" not in Hosted().do("ann", "send_chat", request).log[-1].SerializeToString()


def test_text_that_would_be_refused_when_the_log_is_replayed_is_refused_at_once():
    with pytest.raises(Refused, match="accents"):
        Hosted().do("ann", "send_chat", {"text": "q" + "\u0344" * 30})


def test_a_desk_keeps_no_padding_of_a_message_or_a_mark():
    game = Hosted.playing("ann:penny bob cat", "big-bang", teams=True)
    mark = {"card": "roof", "holder": "envelope", "symbol": "?" + PADDING}
    for request in (SendTeamChatRequest(text="hi" + PADDING), WriteNotesRequest(marks=[mark])):
        stored = desk.write(game.book.edition, game.record, DeskRecord(), "ann", request, 0)
        assert stored.desk.revision == 1 and stored.ByteSize() < 50
