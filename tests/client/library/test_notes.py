import pytest

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_STALE_NOTES
from clueless.v1.table_pb2 import Settings
from clueless_client import Client
from clueless_client.library.notes import merge_notes


@pytest.mark.parametrize(
    ("before", "mine", "theirs", "merged"),
    [
        ("", "m", "t", "m t"),
        ("a", "a m", "a t", "a m t"),
        ("a b", "a b m", "", "m"),
        ("a", "", "a t", "t"),
        ("a", "m", "t", "m t"),
        ("a", "a same", "a same", "a same"),
        ("a", "a a", "", "a"),
    ],
)
def test_both_edits_are_kept(before, mine, theirs, merged):
    texts = [text.replace(" ", "\n") for text in (before, mine, theirs)]
    assert merge_notes(*texts) == merged.replace(" ", "\n")


async def test_an_edit_survives_a_teammate_who_writes_just_before_it(server, monkeypatch):
    async with Client(server.address) as ann:
        bob = ann.guest()
        await ann.sign_in("Ann")
        await bob.sign_in("Bob")
        code = await ann.create_game(Settings(edition="big-bang", teams=True, private=True))
        await bob.join_game(code, team=1)
        await ann.add_bot(code)
        await ann.start_game(code)

        async def read_and_be_overtaken(code):
            monkeypatch.undo()
            answer = await ann.get_view(code)
            await bob.write_notes(code, notes="from Bob")
            return answer

        monkeypatch.setattr(ann, "get_view", read_and_be_overtaken)
        assert (await ann.edit_notes(code, "", "from Ann")).notes == "from Ann\nfrom Bob"
        with pytest.raises(Refused) as refused:
            await bob.write_notes(code, notes="stale", revision=1)
        assert refused.value.reason == REASON_STALE_NOTES
        await ann.end_game(code)
