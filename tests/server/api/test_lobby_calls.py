import pytest

from clueless.v1 import service_pb2 as api
from clueless.v1 import table_pb2 as tables
from support.guests import Party, lobby, outcome, refused


def test_a_lobby_from_creation_to_the_deal(ann, bob, cat):
    code = ann.CreateGame(character="plum").code
    assert bob.JoinGame(code=f" {code[:3].lower()}-{code[3:]} ").seq == 2
    assert refused(bob.PickCharacter, code=code, character="plum") == "CHARACTER_TAKEN"
    assert refused(bob.StartGame, code=code) == "NOT_HOST"
    assert refused(bob.Act, code=code) == "NOT_STARTED"
    cat.JoinGame(code=code)
    ann.RemovePlayer(code=code, player_id=cat.id)
    assert refused(ann.RemovePlayer, code=code, player_id=cat.id) == "NO_SUCH_PLAYER"
    assert refused(cat.JoinGame, code=code) == "NOT_ALLOWED"

    ann.ChangeSettings(code=code, settings={"edition": "big-bang", "teams": True})
    bob.PickTeam(code=code, team=1)
    bob.PickCharacter(code=code, character="amy")
    assert refused(ann.StartGame, code=code) == "TOO_FEW_SEATS"
    ann.AddBot(code=code, level=tables.BOT_LEVEL_EASY, character="raj")
    ann.StartGame(code=code)

    view, played_with = bob.view(code), cat.GetEdition(code=code)
    assert (view.seat, len(view.hand), view.table.clock_seconds) == ("amy", 7, 180)
    assert (played_with.edition.id, played_with.digest) == ("big-bang", view.table.edition_digest)
    assert refused(cat.JoinGame, code=code) == "ALREADY_STARTED"
    ann.EndGame(code=code)
    assert refused(bob.Resign, code=code) == "GAME_OVER"


def test_a_game_that_cannot_be_made_or_found_is_refused(ann):
    assert refused(ann.CreateGame, settings={"edition": "cluedo"}) == "NO_SUCH_EDITION"
    assert refused(ann.CreateGame, settings={"teams": True}) == "BAD_REQUEST"
    assert refused(ann.CreateGame, character="amy") == "BAD_REQUEST"
    assert refused(ann.CreateGame, request_id="x" * 65) == "BAD_REQUEST"
    assert refused(ann.JoinGame, code="AAAAAA") == "NO_SUCH_GAME"
    assert refused(ann.JoinGame, code="AAA") == "BAD_REQUEST"
    assert ann.codes(api.LISTING_MINE) == []


def test_twenty_clients_race_for_the_last_seat(sign_in, ann):
    code = lobby(ann, bots=[tables.BOT_LEVEL_EASY] * 4)
    racers = [sign_in() for _ in range(20)]
    calls = [racer.start("JoinGame", code=code) for racer in racers]
    answers = {racer.id: outcome(call) for racer, call in zip(racers, calls, strict=True)}
    (winner,) = (player_id for player_id, answer in answers.items() if answer != "GAME_FULL")
    assert answers[winner].seq == ann.view(code).seq
    assert [member.player_id for member in ann.view(code).table.members[5:]] == [winner]


def test_a_game_moves_through_the_listings(ann, bob, stranger):
    def listed_in(guest):
        listings = (name for name, value in api.Listing.items() if value)
        return [name[8:] for name in listings if code in guest.codes(name)]

    code = lobby(ann, bob)
    assert (listed_in(bob), listed_in(stranger)) == (["OPEN", "MINE"], ["OPEN"])
    assert code in stranger.codes(api.LISTING_UNSPECIFIED)
    ann.ChangeSettings(code=code, settings={"private": True})
    assert (listed_in(bob), listed_in(stranger)) == (["MINE"], [])
    ann.ChangeSettings(code=code)
    ann.StartGame(code=code)
    assert (listed_in(bob), listed_in(stranger)) == (["RUNNING", "MINE"], ["RUNNING"])
    (line,) = bob.ListGames(listing=api.LISTING_MINE).games
    assert (line.turn, line.prompt) == (1, bob.view(code).position.prompt)
    ann.EndGame(code=code)
    assert (listed_in(bob), listed_in(stranger)) == (["MINE_FINISHED"], [])
    bob.LeaveGame(code=code)
    assert (listed_in(bob), listed_in(ann)) == ([], ["MINE_FINISHED"])


def test_a_full_lobby_is_not_open_until_a_seat_is_free(ann, bob):
    code = lobby(ann, bob, bots=[tables.BOT_LEVEL_EASY] * 4)
    assert code not in bob.codes(api.LISTING_OPEN)
    bob.LeaveGame(code=code)
    assert code in bob.codes(api.LISTING_OPEN)


def test_a_private_game_is_never_listed_as_running(ann, bob):
    assert Party.start(ann, bob, private=True).code not in bob.codes(api.LISTING_RUNNING)


def test_pages_give_each_game_once_newest_first_while_games_come_and_go(ann):
    codes = {lobby(ann, private=True) for _ in range(7)}
    page = ann.ListGames(listing=api.LISTING_MINE, page_size=3)
    seen = list(page.games)
    ann.EndGame(code=seen[-1].table.code)
    lobby(ann, private=True)
    while token := page.next_page_token:
        page = ann.ListGames(listing=api.LISTING_MINE, page_size=3, page_token=token)
        seen += page.games
    assert len(seen) == 7 and {game.table.code for game in seen} == codes
    created = [game.table.created_ms for game in seen]
    assert created == sorted(created, reverse=True)


def test_a_page_has_twenty_games_unless_asked_and_at_most_a_hundred(ann):
    for call in [ann.start("CreateGame", settings={"private": True}) for _ in range(101)]:
        call.result()
    pages = [ann.ListGames(listing=api.LISTING_MINE, page_size=n) for n in (0, 2**32 - 1)]
    assert [len(page.games) for page in pages] == [20, 100]


@pytest.mark.parametrize("fields", [{"listing": 99}, {"page_token": "next"}])
def test_a_made_up_listing_or_page_is_refused(ann, fields):
    assert refused(ann.ListGames, **fields) == "BAD_REQUEST"
