"""`clueless web`: runs the private server for browsers."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from clueless_client.commands.shared.running import ProfileName, notify, reporting_errors, run
from clueless_client.connection.options import PRIVATE, ConnectOptions, Hosting
from clueless_client.problem import Problem

if TYPE_CHECKING:
    from clueless_client.library.client import Client

# The link, the line about Ctrl-C and the cursor come after the QR code.
_LINES_AFTER_QR_CODE = 4


def web(
    lan: Annotated[
        bool, typer.Option("--lan", help="Let friends on the local network open the page too.")
    ] = False,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Print the page's address, but do not open it.")
    ] = False,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The page's address behind a tunnel, for invitations."),
    ] = None,
    edition: Annotated[
        str, typer.Option(metavar="FILE", show_default=False, help="Offer this edition too.")
    ] = "",
    profile: ProfileName = "default",
) -> None:
    """Play in a browser, alone or with friends."""
    from clueless_client.connection.lan import friends_host
    from clueless_client.connection.links import read_public_url

    with reporting_errors():
        hosting = Hosting(
            lan=lan,
            public_url=read_public_url(public_url) if public_url else "",
            edition_file=Path(edition) if edition else None,
        )
        if lan and not public_url:
            friends_host(hosting)
    run(_serve(ConnectOptions(PRIVATE, profile=profile), hosting, browser=not no_browser))


async def _serve(options: ConnectOptions, hosting: Hosting, *, browser: bool) -> None:
    import asyncio
    from urllib.parse import quote

    from clueless_client.connection.connecting import open_client
    from clueless_client.connection.private_server import page_url
    from clueless_client.connection.profile import Profile
    from clueless_client.plain.terminal import Terminal

    saved, terminal = Profile(options.profile).read(), Terminal()
    async with open_client(options, notify, hosting) as (client, _, private):
        assert private
        for_friends = await _check_server(client, hosting, started_here=private.owned)
        private.keep_page_address()
        page = page_url(private.data_dir)
        terminal.draw(f"Your page: {page}")
        if for_friends:
            terminal.say("Host a game there, and send friends the link that it shows.")
            if saved.pictures:
                terminal.draw_qr_code(for_friends, lines_after=_LINES_AFTER_QR_CODE)
            terminal.draw(f"Friends can also find your games at: {for_friends}")
        else:
            terminal.say("Only this computer can open it. For friends, run `clueless web --lan`.")
        terminal.say("Press Ctrl-C to stop. Your games are saved.")
        if browser:
            _open_browser(f"{page}/#name={quote(saved.name, safe='')}" if saved.name else page)
        try:
            await asyncio.Future()
        except asyncio.CancelledError:
            if task := asyncio.current_task():
                task.uncancel()


async def _check_server(client: "Client", hosting: Hosting, *, started_here: bool) -> str:
    """Returns the page's address for friends, if it has one."""
    from clueless.refusal import Refused
    from clueless_client.presenter.game_options import read_edition

    other = "Another clueless command is using your games, {}. Quit it, then try again."
    try:
        info = await client.get_server_info()
    except Refused:
        if started_here:
            raise
        raise Problem(other.format("and has no page")) from None
    if not info.web_port:
        raise Problem(
            "This copy of Clue-Less was installed without its page. Install Node.js 20 or later, "
            "then install Clue-Less again or run `make bundle` in its clone."
        )
    if hosting.public_url not in ("", info.public_url):
        raise Problem(other.format("without that --public-url"))
    if hosting.edition_file:
        read_edition(str(hosting.edition_file.absolute()), await client.list_editions())
    return info.public_url


def _open_browser(url: str) -> None:
    import threading
    import webbrowser

    def open_or_say() -> None:
        if not webbrowser.open(url):
            notify("No browser could be started, so open your page yourself.")

    # Some browsers do not return until they are closed.
    threading.Thread(target=open_or_say, daemon=True).start()
