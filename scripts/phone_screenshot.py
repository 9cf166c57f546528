"""Makes the README's picture of a phone: the real page in Chromium, some turns into a game."""

import asyncio
import io
import json
import sys
import tempfile
from pathlib import Path

from PIL import Image
from screenshot import play_a_while

from clueless_client import Client
from support.browsers import PHONE, Visitor, chromium
from support.servers import ServerProcess

DEVICE = PHONE | {"viewport": {"width": 390, "height": 800}, "device_scale_factor": 1.5}
MAX_BYTES = 150_000


async def picture(server: ServerProcess) -> bytes:
    async with asyncio.timeout(180), Client(server.address) as client, chromium() as browser:
        player = await client.sign_in("Ann")
        while not (code := await play_a_while(client, player.id)):
            pass
        ann = await Visitor.arrive(browser, server, DEVICE, reduced_motion="reduce")
        guest = json.dumps({"token": client.token, "id": player.id, "name": player.name})
        await ann.page.goto(ann.origin)
        await ann.page.evaluate("guest => localStorage['clueless.guest'] = guest", guest)
        await ann.page.goto(f"{ann.origin}/g/{code}")
        await ann.wait_for_turn()
        await ann.page.locator(".notepad").wait_for(state="attached")
        return await ann.page.screenshot()


def main(target: Path) -> None:
    with tempfile.TemporaryDirectory() as data, ServerProcess(data) as server:
        png = asyncio.run(picture(server))
    # A palette makes the file a third of the size.
    image = Image.open(io.BytesIO(png)).convert("RGB")
    image.quantize(method=Image.Quantize.FASTOCTREE).save(target, optimize=True)
    if target.stat().st_size > MAX_BYTES:
        sys.exit(f"{target} is larger than {MAX_BYTES} bytes.")
    print(f"Wrote {target}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
