"""`clueless editions`: lists editions."""

from clueless_client.commands.shared.running import AsJson, run, say, say_json, with_connect_options
from clueless_client.connection.options import ConnectOptions


@with_connect_options
def editions(options: ConnectOptions, as_json: AsJson = False) -> None:
    """List the built-in editions or, with --server, a server's."""
    from clueless_client.commands.shared.queries import find_editions
    from clueless_client.presenter.text import clean

    found = run(find_editions(options))
    if as_json:
        say_json(
            [
                {
                    "id": each.id,
                    "title": each.title,
                    "story": each.story,
                    "teams": each.mechanisms.teams,
                    "deck": bool(each.deck),
                }
                for each in found
            ]
        )
        return
    for each in found:
        say(f"{clean(each.id)}: {clean(each.title)}\n  {clean(each.story)}")
