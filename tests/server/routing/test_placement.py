from clueless_server.routing.placement import (
    FILL_GAMES,
    MAX_GAMES_AN_ACTOR,
    Node,
    Vacancy,
    choose,
    failover_target,
    standby,
    usable_nodes,
)
from clueless_server.settings import Placement
from clueless_server.store.cluster.leases import ActorInfo, Membership

HEAD, A, B = Node("head", "", 0), Node("a", "", 2), Node("b", "", 2)


def place(games, placement, nodes, membership=None):
    membership = membership or Membership()
    for _ in range(games):
        choice = choose(placement, 4, nodes, membership)
        if isinstance(choice, Vacancy):
            choice = ActorInfo(
                f"actor-{len(membership.actors):02}", choice.node.id, choice.shared, pid=1
            )
            membership.actors[choice.id] = choice
        choice.games += 1
    return membership


def loads(membership, *, shared):
    return [(a.node, a.games) for a in membership.actors.values() if a.shared == shared]


def test_auto_gives_each_game_an_actor_while_the_budget_lasts_and_then_shares():
    membership = place(108, Placement.AUTO, [HEAD, A])
    assert loads(membership, shared=False) == [("a", 1)] * 8
    assert loads(membership, shared=True) == [("a", 100)]


def test_a_node_fills_one_shared_actor_before_another_and_then_keeps_them_level():
    membership = place(FILL_GAMES + 1, Placement.SHARED, [A])
    assert loads(membership, shared=True) == [("a", FILL_GAMES), ("a", 1)]
    membership = place(FILL_GAMES + 19, Placement.SHARED, [A], membership)
    assert loads(membership, shared=True) == [("a", FILL_GAMES + 10)] * 2
    assert loads(place(6, Placement.SHARED, [A, B]), shared=True) == [("a", 3), ("b", 3)]


def test_a_lone_shared_actor_gets_a_standby_where_there_is_a_core_for_one():
    assert standby([A], place(3, Placement.AUTO, [A])) is None
    assert standby([A], place(3, Placement.SHARED, [A])) == Vacancy(A, True, 2)
    assert standby([A, B], place(3, Placement.SHARED, [A, B])) is None
    small = Node("small", "", 1)
    assert standby([small], place(3, Placement.SHARED, [small])) is None


def test_a_standby_goes_to_a_suspect_node_only_if_no_other_has_room_and_gets_no_game_there():
    small = Node("small", "", 1)
    assert standby([A, B], place(3, Placement.SHARED, [A], Membership(suspect={"b"}))).node == A
    membership = place(3, Placement.SHARED, [small], Membership(suspect={"b"}))
    assert standby([small, B], membership).node == B
    membership.actors["standby"] = ActorInfo("standby", "b", True)
    assert choose(Placement.SHARED, 4, [small, B], membership).node == "small"


def test_usable_nodes_have_cores_are_not_draining_and_come_in_order_of_trust():
    nodes = [HEAD, *(Node(name, "", 1) for name in "edcba")]
    membership = Membership(draining={"d"}, suspect=dict.fromkeys("bda").keys())
    assert [node.id for node in usable_nodes(nodes, membership)] == ["c", "e", "b", "a"]


def test_a_standby_and_a_game_go_to_the_same_one_of_two_suspect_nodes():
    small = Node("small", "", 1)
    for order in ("ab", "ba"):
        membership = place(3, Placement.SHARED, [small])
        membership.suspect = dict.fromkeys(order).keys()
        assert standby([small, A, B], membership).node.id == order[0]
        assert choose(Placement.SHARED, 4, [A, B], membership).node.id == order[0]


def test_while_games_overflow_new_ones_are_shared_even_if_an_actor_is_free():
    membership = place(20, Placement.AUTO, [A])
    membership.actors["actor-00"].games = 0
    assert choose(Placement.AUTO, 4, [A], membership).shared
    for actor in membership.actors.values():
        actor.games = int(actor.shared)
    assert choose(Placement.AUTO, 4, [A], membership).id == "actor-00"


def test_a_rush_beyond_the_budget_is_shared_from_its_first_game():
    assert not choose(Placement.AUTO, 4, [A], Membership(), arriving=8).shared
    assert choose(Placement.AUTO, 4, [A], Membership(), arriving=9).shared


def test_dedicated_refuses_a_game_beyond_the_budget():
    assert choose(Placement.DEDICATED, 4, [A], place(8, Placement.DEDICATED, [A])) is None


def test_shared_packs_from_the_start_up_to_a_bound():
    membership = place(2 * FILL_GAMES, Placement.SHARED, [A])
    assert (loads(membership, shared=False), loads(membership, shared=True)) == (
        [],
        [("a", FILL_GAMES)] * 2,
    )
    for actor in membership.actors.values():
        actor.games = MAX_GAMES_AN_ACTOR
    assert choose(Placement.SHARED, 4, [A], membership) is None


def test_games_spread_over_workers_and_never_onto_a_node_without_cores():
    membership = place(6, Placement.AUTO, [HEAD, A, B])
    assert sorted(loads(membership, shared=False)) == [("a", 1)] * 3 + [("b", 1)] * 3
    assert choose(Placement.AUTO, 4, [HEAD], Membership()) is None


def test_a_new_worker_takes_the_next_games():
    membership = place(100, Placement.AUTO, [A])
    assert choose(Placement.AUTO, 4, [A, B], membership) == Vacancy(B, shared=True, budget=2)


def test_a_warm_actor_is_preferred_to_one_that_is_starting():
    actors = {"1": ActorInfo("1", "a", False, pid=0), "2": ActorInfo("2", "a", False, pid=7)}
    assert choose(Placement.AUTO, 4, [A], Membership(actors)).id == "2"


def test_a_game_whose_actor_failed_fails_over_to_one_that_is_running():
    actors = {
        "1": ActorInfo("1", "a", True, pid=0),
        "2": ActorInfo("2", "a", True, pid=7, games=FILL_GAMES),
    }
    assert choose(Placement.SHARED, 4, [A], Membership(actors)).id == "1"
    assert failover_target(Placement.SHARED, [A], Membership(actors)).id == "2"
    assert failover_target(Placement.DEDICATED, [A], Membership(actors)) is None
    assert failover_target(Placement.SHARED, [A], Membership(actors, suspect={"a"})) is None


def test_if_every_node_has_failed_lately_the_one_that_failed_first_is_tried():
    for order in ("ab", "ba"):
        membership = Membership(suspect=dict.fromkeys(order).keys())
        assert {a.node for a in place(20, Placement.AUTO, [A, B], membership).actors.values()} == {
            order[0]
        }


def test_a_draining_node_takes_nothing_and_a_suspect_one_only_as_a_last_resort():
    assert choose(Placement.AUTO, 4, [A], Membership(draining={"a"})) is None
    membership = place(9, Placement.DEDICATED, [A, B], Membership(suspect={"a"}))
    assert loads(membership, shared=False) == [("b", 1)] * 8 + [("a", 1)]


def test_actors_of_another_ray_cluster_are_not_used():
    membership = Membership({"old": ActorInfo("old", "elsewhere", False, pid=1)})
    assert choose(Placement.AUTO, 4, [A], membership) == Vacancy(A, shared=False, budget=8)
