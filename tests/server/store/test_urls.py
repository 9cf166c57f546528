"""What `--redis-url` takes, and what it says of a URL that does not fit its Redis."""

import pytest

from clueless_server.launch.redis.external import wait_for_redis
from clueless_server.settings import StartupError
from clueless_server.store.topology.url import Address, Kind, RedisUrl


def test_a_sentinel_url_gives_the_sentinels_and_the_primary_their_own_passwords():
    url = RedisUrl.parse(
        "rediss+sentinel://app:p%40ss@a,[::1]:7/the%20name?sentinel_password=s%2F&ssl_ca_certs=/ca"
    )
    assert (url.kind, url.service, url.place) == (Kind.SENTINEL, "the name", "a:26379,[::1]:7")
    assert url.of_sentinel(url.addresses[1]) == "rediss://:s%2F@[::1]:7?ssl_ca_certs=/ca"
    assert url.of_node(Address("b", 1)) == "rediss://app:p%40ss@b:1?ssl_ca_certs=/ca"
    assert "p%40ss" not in repr(url) and "s/" not in repr(url)


@pytest.mark.parametrize(
    "text", ["redis://:pw@host:1/3", "unix:///run/redis.sock?db=2", "rediss://u:pw@[::1]:2"]
)
def test_a_plain_url_reaches_redis_py_as_it_was_written(text):
    assert RedisUrl.parse(text).of_node() == text


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("redis+sentinel://:secret@a:1", "/NAME"),
        ("redis+cluster://:secret@a:1/2", "database 0"),
        ("redis://:secret@a:1,b:2", "redis+cluster://"),
        ("redis+cluster://:secret@a:1,,b:2", "HOST:PORT"),
        ("redis+cluster://:secret@a:99999", "HOST:PORT"),
        ("redis+ring://:secret@a:1", "redis+sentinel://"),
        ("unix+cluster:///secret", "HOST:PORT"),
        ("redis://:se/cret@a:1", "percent-encode"),
    ],
)
def test_a_bad_url_gets_advice_that_does_not_quote_it(text, advice):
    with pytest.raises(ValueError) as error:
        RedisUrl.parse(text)
    assert advice in str(error.value) and "cret" not in str(error.value)


@pytest.mark.parametrize(
    ("form", "advice"),
    [
        ("redis://:pw@{}", r"runs in cluster mode: write redis\+cluster://"),
        ("redis+sentinel://{}/clueless?sentinel_password=pw", "does not answer as a sentinel"),
        ("redis+cluster://:wrong@{}", "refused the password"),
        ("redis+cluster://{}", "refused the password"),
        ("redis+cluster://:pw@{}?colour=red", "setting that is not known"),
    ],
)
async def test_a_url_that_does_not_fit_is_refused_even_by_a_patient_gateway(
    redis_cluster, form, advice
):
    with pytest.raises(StartupError, match=advice):
        await wait_for_redis(form.format(redis_cluster.nodes[0].address), wait_if_down=True)
