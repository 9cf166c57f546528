from clueless.club.profiles import MAX_RIVALS, may_see, rivals_of
from support.leagues import result


def rivals(results, viewer):
    return [(r.person.id, r.games, r.wins, r.losses) for r in rivals_of("ann", results, viewer)]


def test_a_private_game_is_seen_only_by_its_players():
    private = result("ann:won bob:left", private=True)
    assert [may_see(private, who) for who in ("ann", "bob", "zed", "")] == [
        True,
        True,
        False,
        False,
    ]
    assert may_see(result("ann:won bob"), "zed")


def test_head_to_head_counts_only_games_that_one_of_the_two_won_and_the_other_did_not():
    games = ["ann:won bob cat", "ann bob:won", "ann bob cat:won", "ann:won bob:won", "ann:won"]
    assert rivals(map(result, games), "zed") == [("bob", 4, 1, 1), ("cat", 2, 1, 1)]


def test_a_private_game_does_not_show_in_anothers_count_of_rivals():
    games = [result("ann:won bob", private=True), result("ann cat:won")]
    assert rivals(games, "zed") == rivals(games, "cat") == [("cat", 1, 0, 1)]
    assert rivals(games, "bob") == [("bob", 1, 1, 0), ("cat", 1, 0, 1)]


def test_the_viewer_comes_first_however_seldom_the_two_have_met():
    games = [result(f"ann:won p{n}") for n in range(20) for _ in range(n + 1)]
    listed = [who for who, *_ in rivals(games, "p0")]
    assert listed[:3] == ["p0", "p19", "p18"] and len(listed) == MAX_RIVALS
