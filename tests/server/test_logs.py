import json
import subprocess
import sys

# Each way in which Python prints a traceback or a warning by itself.
NOISY = """
import asyncio, logging, threading, warnings
import ray
from clueless_server import logs

logs.configure(json_logs=True)

def fail(card="Candlestick"):
    raise ValueError(card)

class Finalised:
    __del__ = lambda self: fail()

async def in_asyncio():
    for _ in range(3):
        asyncio.get_running_loop().call_soon(fail, "Candlestick")
    await asyncio.sleep(0)

asyncio.run(in_asyncio())
thread = threading.Thread(target=fail)
thread.start()
thread.join()
Finalised()
warnings.warn("Candlestick")
logging.getLogger("ray").error("lost %s", "Candlestick")
open("/")
"""


def test_nothing_but_json_is_logged_and_no_exception_is_quoted():
    done = subprocess.run([sys.executable, "-c", NOISY], capture_output=True, text=True)
    lines = [json.loads(line) for line in done.stderr.splitlines()]
    assert [line["event"] for line in lines] == [
        "Exception in callback fail",
        "an exception was not caught",
        "an exception was not caught",
        "UserWarning",
        "lost %s",
        "an exception was not caught",
    ]
    assert lines[-1]["error"].startswith("IsADirectoryError (Is a directory) at ")
    assert "Candlestick" not in done.stderr
    assert done.returncode == 1
