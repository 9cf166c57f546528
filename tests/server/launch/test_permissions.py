"""A Redis user who lacks a permission is told which, at start-up and afterwards."""

import re
from contextlib import aclosing
from pathlib import Path

import pytest
from redis.exceptions import ResponseError

import clueless_server
from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_UNAVAILABLE
from clueless_server.launch.redis import permissions
from clueless_server.launch.redis.external import wait_for_redis
from clueless_server.settings import StartupError
from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.games.records import read_record


async def set_user(store, rules, user="app"):
    await store.redis.execute_command("ACL", "SETUSER", user, *rules.split())


@pytest.mark.parametrize(
    ("rules", "missing"),
    [
        ("~* +@all", "&clueless:*"),
        ("~* &* +@all -publish -subscribe", "+publish +subscribe"),
        ("~* &* +@all -@dangerous", "+info"),
        ("~* &* +@all -@scripting", "+eval +evalsha +script|load"),
        ("~* &* +@all -rpush -lrange", "+lrange +rpush"),
        ("~* &* +@all -exec", "+multi +exec"),
        ("~clueless:game:* &* +@all", "~clueless:*"),
        ("%R~* &* +@all", "~clueless:*"),
    ],
)
async def test_start_up_names_what_is_missing_and_its_fix_works(store, redis_url, rules, missing):
    await set_user(store, f"reset on >hunter2 {rules}")
    url = redis_url.replace("//", "//app:hunter2@")
    with pytest.raises(StartupError) as raised:
        await wait_for_redis(url, wait_if_down=True)
    assert str(raised.value).endswith(f"`ACL SETUSER app {missing}`")
    assert "hunter2" not in str(raised.value)
    await set_user(store, missing)
    await wait_for_redis(url, wait_if_down=False)
    assert await store.redis.dbsize() == 0


async def test_the_user_in_the_manual_has_enough(store, redis_url):
    manual = (Path(__file__).parents[3] / "docs/redis.md").read_text()
    await set_user(store, "reset " + re.search("ACL SETUSER clueless (.*)", manual)[1])
    await wait_for_redis(redis_url.replace("//", "//app:PASSWORD@"), wait_if_down=False)


async def test_every_command_that_the_store_sends_is_checked(store):
    package = Path(clueless_server.__file__).parent
    # A backup is not the server's own work, and names any command that it is refused.
    paths = set(package.glob("store/**/*.py")) - set(package.glob("store/backup/*.py"))
    words = re.findall(r'"([A-Z]+)"', "".join(path.read_text() for path in paths))
    known = {name.decode().upper() for name in await store.redis.execute_command("COMMAND LIST")}
    sent = set(words) & known - {"CONFIG", "SENTINEL"}
    assert "HMGET" in sent
    probes = permissions._FIXED_PROBES + permissions._CHANNEL_PROBES + permissions._CLUSTER_PROBES
    probed = {probe[0].split()[0] for probe in probes}
    assert sent <= permissions.SENT_DIRECTLY | permissions.in_scripts() | probed


@pytest.mark.parametrize("withdrawn", ["resetchannels", "-publish", "-hset", "-zadd", "-llen"])
async def test_a_permission_withdrawn_in_play_damages_nothing(store, gateway, logged, withdrawn):
    host = await gateway.sign_in("Ann")
    code = await gateway.new_lobby(host)
    before = await read_record(store, code)
    await set_user(store, withdrawn, "default")
    try:
        with pytest.raises(Refused) as refused:
            await gateway.chat(code)
    finally:
        await set_user(store, "+@all allchannels", "default")
    assert refused.value.reason == REASON_UNAVAILABLE
    command = "publish" if withdrawn == "resetchannels" else withdrawn[1:]
    assert [line for line in logged if command in line.get("cause", "").lower()]
    assert await read_record(store, code) == before
    await gateway.chat(code)
    assert await store.redis.llen(keys.LOG + code) == before.seq + 1


async def test_an_error_after_the_record_is_written_is_logged_and_is_not_damage(
    store, gateway, logged
):
    code = await gateway.new_lobby()
    before = await read_record(store, code)
    await store.redis.set(keys.WAKE, "not a sorted set")
    await gateway.chat(code)
    assert (await read_record(store, code)).seq == before.seq + 1
    (line,) = (line for line in logged if line["event"] == "a commit was saved in part")
    assert line["game"] == code
    assert "WRONGTYPE" in line["cause"]


async def test_a_refusal_that_recurs_is_logged_once(store, redis_url, logged):
    await set_user(store, "reset on >pw ~* +@all -get")
    async with aclosing(Store(redis_url.replace("//", "//app:pw@"))) as limited:
        for _ in range(3):
            with pytest.raises(ResponseError):
                await limited.command("", "GET", "clueless:anything")
    (line,) = logged
    assert "'get'" in line["cause"]
