"""Finds the game that `join` or `watch` was given, by its code or its link."""

from dataclasses import replace

from clueless_client.commands.shared.running import reporting_errors, run
from clueless_client.connection.choosing import hosting_for, with_saved_game
from clueless_client.connection.links import follow_link, is_link
from clueless_client.connection.options import ConnectOptions, Hosting


def locate(options: ConnectOptions, code_or_link: str) -> tuple[ConnectOptions, str, Hosting]:
    code = code_or_link
    if is_link(code_or_link):
        options, code = run(follow_link(options, code_or_link))
    with reporting_errors():
        # The profile may have saved this game under another name, which must not replace this one.
        options = replace(with_saved_game(options, code), name=options.name)
        return options, code, hosting_for(options, code)
