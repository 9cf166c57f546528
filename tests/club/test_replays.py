from clueless.club.replays import make_anonymous, name_people
from clueless.table.visibility import whole_replay
from clueless.v1.record_pb2 import Person
from support.tables import Hosted


def replay():
    """Cat chats, and leaves before the end."""
    game = Hosted.arranged("ann bob cat").join("ann", "bob", "cat").connect("ann", "bob", "cat")
    game.do("cat", "send_chat", {"text": "between us"}).do("cat", "leave_game")
    game.accuse("ann", rightly=True)
    return whole_replay(game.record, game.book.edition, game.log)


def test_a_league_keeps_no_name():
    whole, kept = replay(), replay()
    make_anonymous(kept)
    for text in ('"Ann"', '"Bob"', '"Cat"'):
        assert text in str(whole) and text not in str(kept)


def test_the_names_can_be_put_back():
    whole, kept = replay(), replay()
    make_anonymous(kept)
    name_people(kept, [Person(id=each, name=each.title()) for each in ("ann", "bob", "cat")])
    assert kept == whole
