from clueless.table import permissions
from clueless.v1.position_pb2 import OUTCOME_ALL_OUT, OUTCOME_CALLED_OFF, PHASE_ANSWER
from clueless.v1.table_pb2 import STAGE_CLOSED, STAGE_FINISHED
from support.tables import Hosted

THREE = "ann:scarlet bob:mustard cat:plum"


def ann_is_out():
    return Hosted.playing(THREE).accuse("ann", rightly=False)


def test_an_action_names_its_prompt():
    game = Hosted.playing(THREE)
    end_turn = game.answer({"end_turn": {}})
    assert game.refusal("ann", "act", {"action": {"end_turn": {}}}) == "BAD_REQUEST"
    assert game.refusal("zed", "act", end_turn) == "NOT_SEATED"
    assert game.refusal("bob", "act", end_turn) == "NOT_YOUR_TURN"
    assert game.refusal("", "bot_act", end_turn) == "NOT_YOUR_TURN"
    assert game.do("ann", "act", end_turn).refusal("bob", "act", end_turn) == "STALE_PROMPT"


def test_a_right_accusation_finishes_the_table():
    game = Hosted.playing(THREE).accuse("ann", rightly=True)
    assert (game.table.stage, game.table.deadline_ms) == (STAGE_FINISHED, 0)
    assert game.refusal("bob", "resign") == "GAME_OVER"


def test_g9_a_connected_seat_that_is_out_is_still_asked():
    game = ann_is_out().ask("bob", "ann")
    assert (game.prompt.seat, game.prompt.phase) == ("scarlet", PHASE_ANSWER)


def test_g9_the_server_answers_for_a_seat_that_is_out_if_it_asks():
    game = ann_is_out().do("ann", "set_auto_answer", {"enabled": True}).ask("bob", "ann")
    assert game.prompt.seat == "mustard" and game.happened[-2:] == ["showed", "seen"]


def test_g9_the_server_answers_for_a_seat_that_is_out_once_it_disconnects():
    game = ann_is_out().ask("bob", "ann").connect("bob", "cat")
    assert game.happened == ["disconnected", "showed", "seen"]


def test_g9_the_server_never_answers_for_a_seat_that_is_still_in():
    game = Hosted.playing(THREE).do("bob", "set_auto_answer", {"enabled": True}).connect("ann")
    assert game.ask("ann", "bob").prompt.seat == "mustard"


def test_g9_the_servers_answer_waits_for_a_pause_to_end():
    game = ann_is_out().ask("bob", "ann").do("bob", "pause_game", {"paused": True})
    assert game.connect("bob").prompt.seat == "scarlet"
    assert game.do("bob", "pause_game").happened == ["resumed", "showed", "seen"]


def test_g11_a_seat_that_resigns_settles_its_question_and_keeps_its_view():
    game = Hosted.playing(THREE).ask("ann", "bob").do("bob", "resign")
    assert game.happened == ["showed", "seen", "resigned"]
    assert len(game.hand("bob")) == 6
    assert game.refusal("bob", "resign") == "NOT_ALLOWED"


def test_leaving_resigns_and_the_last_to_leave_ends_the_game():
    game = Hosted.playing("ann bob").do("bob", "leave_game")
    assert game.happened[:2] == ["left", "resigned"]
    assert game.refusal("bob", "leave_game") == "NOT_SEATED"
    assert game.do("ann", "leave_game").position.ending.outcome == OUTCOME_ALL_OUT


def test_bots_hurry_once_every_person_is_out_and_one_asks():
    game = Hosted.playing("ann:scarlet bob:mustard bot:plum").accuse("ann", rightly=False)
    assert game.refusal("ann", "skip_to_end") == "NOT_ALLOWED"
    assert game.do("bob", "resign").due.at_ms > game.now_ms
    assert game.do("ann", "skip_to_end").due.at_ms == game.now_ms
    assert game.member("ann").auto_answer


def test_bots_finish_a_paused_game_that_everyone_has_left():
    game = Hosted.playing("ann bot bot").do("ann", "pause_game", {"paused": True})
    assert game.do("ann", "leave_game").due.at_ms == game.now_ms


def test_the_host_ends_a_game_or_closes_a_lobby():
    game = Hosted.playing(THREE).do("ann", "pause_game", {"paused": True}).do("ann", "end_game")
    assert game.position.ending.outcome == OUTCOME_CALLED_OFF and not game.table.paused
    assert Hosted().do("ann", "end_game").table.stage == STAGE_CLOSED


def test_a_host_who_leaves_hands_on_to_someone_who_is_connected_and_playing():
    game = Hosted.playing("ann bot bob cat dan").connect("ann", "bob", "dan").do("bob", "resign")
    assert game.do("ann", "leave_game").table.host == "dan"
    assert game.happened[-1] == "hosting"
    assert game.do("dan", "leave_game").table.host == "cat"
    assert game.do("cat", "leave_game").table.host == "bob"
    assert game.do("bob", "leave_game").table.host == ""


def test_players_chat_before_during_and_after_the_game_and_spectators_never():
    game = Hosted().do("bob", "join_game")
    for step in ("start_game", "end_game", "leave_game"):
        game.do("bob", "send_chat", {"text": " hello   there "})
        assert game.told("zed").events[0].chat.text == "hello there"
        assert game.refusal("zed", "send_chat", {"text": "It was Plum"}) == "NOT_SEATED"
        game.do("ann", step)


def test_chat_is_bounded():
    game = Hosted()
    game.record.chats = permissions.MAX_CHATS - 1
    game.do("ann", "send_chat", {"text": "last"})
    assert game.refusal("ann", "send_chat", {"text": "more"}) == "LIMIT_REACHED"


def test_a_game_at_the_logs_limit_can_still_be_resumed_and_finished():
    game = Hosted.playing(THREE).do("ann", "pause_game", {"paused": True})
    game.record.seq = permissions.MAX_ENTRIES
    assert game.refusal("bob", "set_auto_answer") == "LIMIT_REACHED"
    game.do("ann", "pause_game", {"paused": False})
    assert game.refusal("ann", "pause_game", {"paused": True}) == "LIMIT_REACHED"
    assert game.refusal("ann", "pause_game", {"paused": False}) == "LIMIT_REACHED"
    assert game.connect("ann").happened == ["disconnected", "disconnected"]
    assert game.accuse("ann", rightly=True).table.stage == STAGE_FINISHED


def test_the_log_takes_no_bulk_in_a_field_that_is_ignored():
    game = Hosted("big-bang", teams=True).do("ann", "pick_character", {"character": "amy"})
    assert game.refusal("bob", "join_game", {"team": 1, "character": "x" * 50_000}) == "BAD_REQUEST"
