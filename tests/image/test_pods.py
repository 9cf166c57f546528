"""The pods of the replicated overlay, run from their manifests."""

import asyncio
import contextlib
import re
import time

import pytest

from image.pods import HEAD, Pods
from support.cluster_play import play_goes_on, playing
from support.waiting import until

REDISES = ("redis-0", "redis-1", "redis-2")
CLI = ("redis-cli", "--tls", "--insecure")


@pytest.fixture
async def pods(podman, deploy, tmp_path):
    async with contextlib.aclosing(Pods(deploy / "kubernetes/replicated", tmp_path)) as pods:
        yield pods


async def settled_primary(pods):
    """Waits until every sentinel knows of one primary with two replicas, and returns its name."""

    async def named_by(pod):
        answer = await pods.exec(pod, *CLI, "-p", "26379", "info", "sentinel")
        about = dict(each.split("=") for each in answer.split("master0:")[1].strip().split(","))
        whole = (about["status"], about["slaves"], about["sentinels"]) == ("ok", "2", "3")
        return whole and about["address"].removesuffix(":6379")

    async def agreed():
        await asyncio.sleep(0.3)
        primary, *others = {await named_by(pod) for pod in REDISES}
        if others or not primary:
            return None
        online = (await pods.exec(primary, *CLI, "info", "replication")).count("state=online")
        return online == 2 and primary

    await pods.ready(*REDISES)
    return await until(agreed)


async def test_no_redis_that_comes_back_stale_or_empty_replaces_a_newer_one(pods):
    async def write(key, primary, replicas):
        await pods.exec(primary, *CLI, "set", key, "kept")
        await assert_kept(replicas, key)

    async def assert_kept(names, *keys):
        for name in names:

            async def has_them(name=name):
                return await pods.exec(name, *CLI, "mget", *keys) == "kept\n" * len(keys)

            await until(has_them)

    await pods.start(*REDISES)
    assert await settled_primary(pods) == "redis-0"
    await write("first", "redis-0", REDISES)

    # The primary's pod comes straight back, on a new volume.
    await pods.kill("redis-0")
    pods.lose_volume("redis-0")
    await pods.start("redis-0")
    primary = await settled_primary(pods)
    [current] = set(REDISES) - {primary, "redis-0"}
    await assert_kept(REDISES, "first")

    # One replica misses a write, then all stop, and the primary's volume is lost.
    await pods.kill("redis-0")
    await write("second", primary, [current])
    await pods.kill(primary, current)
    pods.lose_volume(primary)
    await pods.start(*REDISES)
    for name in REDISES:
        waiting = "this volume is empty" if name == primary else f"for the primary, {primary}"
        await pods.has_logged(name, waiting, times=4)
    # Any sentinel may lead the failover, even the one that lost its volume.
    known = await pods.exec(primary, *CLI, "-p", "26379", "sentinel", "replicas", "clueless")
    assert f"{current}:6379" in known.split()
    await pods.exec(current, "touch", "/data/take-over")
    assert await settled_primary(pods) == current
    await assert_kept(REDISES, "first", "second")


async def test_games_outlast_the_primary_and_the_head_and_are_backed_up(pods):
    await pods.start(*REDISES, HEAD)
    primary = await settled_primary(pods)
    await pods.has_logged(HEAD, "Ray runtime started")
    await pods.start("worker", "gateway")
    await pods.has_logged("gateway", "listening on")

    async with playing(pods, [pods], 2) as tables:
        for name in (HEAD, "worker"):
            logs = await pods.exec(name, "sh", "-c", "cat /tmp/ray/session_latest/logs/*.*")
            assert "external connectivity" not in logs + pods.log(name)

        await pods.kill(primary)
        await play_goes_on(tables)

        codes = {table.code for table in tables}
        job = pods.find("CronJob", "backup")["spec"]["jobTemplate"]["spec"]
        await pods.run("backup", job["template"]["spec"])
        assert await pods.exit_code("backup") == 0
        await pods.kill("backup")

        began = time.monotonic()
        await pods.kill(HEAD)
        await pods.start(HEAD)
        await pods.exit_code("worker")
        print(f"the worker made way after {time.monotonic() - began:.0f} s")
        await pods.kill("worker")
        await pods.has_logged(HEAD, "Ray runtime started")
        await pods.start("worker")
        await play_goes_on(tables)
        print(f"games went on after {time.monotonic() - began:.0f} s")

    # These are the manual's steps for Redis's volumes being lost.
    await pods.kill("gateway", "worker", HEAD, *set(REDISES) - {primary})
    for name in REDISES:
        pods.lose_volume(name)
    await pods.start(*REDISES)
    await pods.run("backup", pods.find("Deployment", "backup-shell")["spec"]["template"]["spec"])
    await pods.ready(*REDISES)
    [file] = (await pods.exec("backup", "ls", "/backups")).split()
    await pods.exec("backup", "clueless-server", "restore", f"/backups/{file}")
    for name in REDISES:
        assert codes <= set(re.findall(r"\w+", await pods.exec(name, *CLI, "keys", "*")))
