import random
from itertools import permutations

from clueless.club import matching
from clueless.v1.stored_club_pb2 import RatedQueue, Seeker

WAIT_SECONDS = 20


class Queue:
    def __init__(self, **ratings):
        self.record, self.now_ms = RatedQueue(), 0
        for who, rating in ratings.items():
            self.ask(who, rating)

    def ask(self, who, rating=1500, request_id="first", blocked=()):
        seeker = Seeker(member={"player_id": who}, rating=rating, blocked=blocked)
        seeker.request_id, seeker.since_ms, seeker.seen_ms = request_id, self.now_ms, self.now_ms
        matching.enter(self.record, seeker)
        matching.match(self.record, self.now_ms, WAIT_SECONDS * 1000, 4)
        return self

    def wait(self, seconds, silent=()):
        """Everyone who is unmatched asks again each second, unless they are silent."""
        for _ in range(seconds):
            self.now_ms += 1000
            for each in [Seeker.FromString(s.SerializeToString()) for s in self.record.seekers]:
                if not each.match and each.member.player_id not in silent:
                    self.ask(each.member.player_id, each.rating, each.request_id, each.blocked)
        return self

    def table_of(self, who):
        return [member.player_id for member in matching.find(self.record, who).table]


def test_four_near_ratings_are_matched_at_once_and_the_lowest_goes_first():
    queue = Queue(ann=1500, bob=1560, cat=1450)
    assert not queue.table_of("ann")
    queue.ask("dan", 1510)
    assert {tuple(queue.table_of(who)) for who in ("ann", "bob", "cat", "dan")} == {
        ("cat", "ann", "dan", "bob")
    }


def test_strong_and_weak_players_who_come_together_get_a_table_each():
    queue = Queue(a=1200, b=1800, c=1210, d=1810, e=1220, f=1820, g=1230, h=1830)
    assert (queue.table_of("a"), queue.table_of("b")) == (list("aceg"), list("bdfh"))
    assert len({each.match for each in queue.record.seekers}) == 2


def test_after_the_usual_wait_two_are_enough():
    queue = Queue(ann=1500, bob=1500)
    assert not queue.wait(WAIT_SECONDS - 1).table_of("ann")
    assert queue.wait(1).table_of("ann") == ["ann", "bob"]


def test_the_longer_the_wait_the_further_apart_the_ratings_may_be():
    queue = Queue(ann=1000, bob=2500)
    assert not queue.wait(WAIT_SECONDS + 10).table_of("ann")
    assert queue.wait(10).table_of("ann") == ["ann", "bob"]


def test_a_server_that_waits_for_nobody_still_matches():
    queue = Queue(ann=1500, bob=1500)
    matching.match(queue.record, 1, 0, 4)
    assert queue.table_of("ann") == ["ann", "bob"]


def test_nobody_is_matched_with_themselves_on_another_device():
    queue = Queue(ann=1500).ask("ann", request_id="phone").wait(5 * WAIT_SECONDS)
    assert len(queue.record.seekers) == 1 and not queue.table_of("ann")


def test_whoever_stops_asking_is_not_matched():
    queue = Queue(ann=1500, bob=1500).wait(2 * WAIT_SECONDS, silent={"bob"})
    assert not queue.table_of("ann") and not matching.find(queue.record, "bob")


def test_a_retry_gets_the_same_match_and_a_new_search_does_not():
    queue = Queue(ann=1500, bob=1500).wait(WAIT_SECONDS).wait(30)
    assert queue.ask("ann").table_of("ann") == ["ann", "bob"]
    assert not queue.ask("ann", request_id="second").table_of("ann")
    assert queue.table_of("bob") == ["ann", "bob"]


def test_a_block_that_is_made_while_waiting_counts():
    queue = Queue(ann=1500, bob=1500).ask("bob", blocked=["ann"])
    assert not queue.wait(10 * WAIT_SECONDS).table_of("ann")


def test_in_a_busy_queue_all_agree_on_their_table_and_blocked_players_never_meet():
    rng, queue, tables = random.Random(0), Queue(), {}
    blocked = {str(n): [str(n + rng.randint(-4, 4)) for _ in range(3)] for n in range(80)}
    for who in blocked:
        queue.ask(who, round(rng.gauss(1500, 80)), blocked=blocked[who]).wait(rng.randrange(3))
        tables |= {p: queue.table_of(p) for p in blocked if matching.find(queue.record, p)}
    assert sum(map(bool, tables.values())) > 60
    for table in tables.values():
        assert len(table) in (0, 2, 3, 4) and all(tables[each] == table for each in table)
        assert not any(other in blocked[one] for one, other in permutations(table, 2))
