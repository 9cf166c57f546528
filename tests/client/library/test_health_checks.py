from clueless_client.library.health_checks import HealthChecks
from support.waiting import until


async def test_checks_share_a_timer_that_stops_with_the_last_and_starts_again():
    checks, seen = HealthChecks(lambda: 0), []

    def steady():
        seen.append("steady")

    def once():
        seen.append("once")
        checks.discard(once)

    for _ in range(2):
        seen.clear()
        checks.add(steady)
        checks.add(once)
        await until(lambda: seen.count("steady") > 2)
        assert seen.count("once") == 1
        checks.discard(steady)
        assert checks._timer.cancelled()
