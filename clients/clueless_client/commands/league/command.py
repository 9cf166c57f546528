"""`clueless league` and its subcommands."""

from typing import TYPE_CHECKING, Annotated

import typer

from clueless_client.commands.shared import flags
from clueless_client.commands.shared.running import AsJson, with_connect_options
from clueless_client.connection.options import ConnectOptions

if TYPE_CHECKING:
    from clueless_client.commands.league.finding import Wanted

league = typer.Typer(help="Play in a league, or organise one.", no_args_is_help=True)

League = Annotated[
    str,
    typer.Argument(
        metavar="[LEAGUE]",
        show_default=False,
        help="Its name, id or link. It can be left out if you are in only one.",
    ),
]
Member = Annotated[
    str, typer.Argument(metavar="PLAYER", show_default=False, help="A member's name or id.")
]
Code = Annotated[str, typer.Argument(metavar="CODE", show_default=False, help="The game's code.")]
Season = Annotated[
    int | None,
    typer.Option(min=1, max=10**6, metavar="N", help="A season's number.  [default: the current]"),
]
Edition = Annotated[
    str | None, typer.Option("--edition", metavar="NAME", help="Any in `clueless editions`.")
]
TableSize = Annotated[
    int | None, typer.Option(min=3, max=6, metavar="3-6", help="How many a table seats, ideally.")
]
Clock = Annotated[str | None, typer.Option(metavar="TIME", help="Time for a turn: 90s, 12h.")]
Wait = Annotated[
    str | None, typer.Option(metavar="TIME", help="How long a table waits for its players.")
]
Assist = Annotated[
    str | None, typer.Option(metavar="manual|seen|record|full", help="How much the notepad does.")
]
Rated = Annotated[
    bool | None, typer.Option("--rated/--unrated", help="Whether its games count for ratings.")
]
Public = Annotated[
    bool | None, typer.Option("--public/--private", help="Whether others can read its standings.")
]
Deck = Annotated[
    bool | None, typer.Option("--deck/--no-deck", help="Whether the edition's deck is in.")
]
Spectators = Annotated[
    bool | None, typer.Option("--spectators/--no-spectators", help="Whether games can be watched.")
]


def _locate(options: ConnectOptions, which: str, invitation: str = "") -> "Wanted":
    from clueless_client.commands.league.finding import locate

    return locate(options, which, invitation)


def _add_action(name: str, action: str, about: str) -> None:
    def command(options: ConnectOptions, which: League = "", as_json: AsJson = False) -> None:
        from clueless_client.commands.league import changing

        changing.act(_locate(options, which), action, as_json)

    league.command(name, help=about)(with_connect_options(command))


def _add_action_on_member(name: str, action: str, about: str) -> None:
    def command(
        options: ConnectOptions, player: Member, which: League = "", as_json: AsJson = False
    ) -> None:
        from clueless_client.commands.league import changing

        changing.act(_locate(options, which), action, as_json, member=player)

    league.command(name, help=about)(with_connect_options(command))


@league.command("list")
@with_connect_options
def list_leagues(options: ConnectOptions, as_json: AsJson = False) -> None:
    """List your leagues."""
    from clueless_client.commands.league import reading

    reading.list_leagues(options, as_json)


@league.command()
@with_connect_options
def join(
    options: ConnectOptions,
    link: Annotated[
        str,
        typer.Argument(metavar="LINK|ID", show_default=False, help="What the organiser sent you."),
    ],
    invitation: Annotated[
        str, typer.Option(metavar="CODE", show_default=False, help="It goes with an id.")
    ] = "",
    as_json: AsJson = False,
) -> None:
    """Become a member."""
    from clueless_client.commands.league import changing

    changing.act(_locate(options, link, invitation), "JOIN", as_json)


@league.command()
@with_connect_options
def show(
    options: ConnectOptions,
    which: League = "",
    watch: Annotated[bool, typer.Option("--watch", help="Print each change until Ctrl-C.")] = False,
    season: Season = None,
    as_json: AsJson = False,
) -> None:
    """Show the standings, the rounds and who is checked in."""
    from clueless_client.commands.league import reading

    reading.show(_locate(options, which), season or 0, watch, as_json)


@league.command()
@with_connect_options
def play(
    options: ConnectOptions,
    which: League = "",
    plain: flags.Plain = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Only take your next seat, and print its code as JSON.")
    ] = False,
) -> None:
    """Check in, and be taken to your game in each round."""
    from clueless_client.commands.league import changing
    from clueless_client.commands.shared.front_end import open_league

    wanted = _locate(options, which)
    if as_json:
        changing.take_next_seat(wanted)
    else:
        open_league(wanted.options, wanted.get, plain=plain)


_add_action("check-in", "CHECK_IN", "Be seated from the next round on.")
_add_action("check-out", "CHECK_OUT", "Be seated no more, for now.")
_add_action("leave", "LEAVE", "Stop being a member. Your results stay.")


@league.command()
@with_connect_options
def replay(
    options: ConnectOptions,
    code: Code,
    which: League = "",
    plain: flags.Plain = False,
    as_json: AsJson = False,
) -> None:
    """Step through one of the league's games."""
    from clueless_client.commands.league import reading
    from clueless_client.commands.shared.front_end import show_replay
    from clueless_client.commands.shared.replay_file import to_json

    found = reading.fetch_replay(_locate(options, which), code)
    if as_json:
        print(to_json(found))
    else:
        show_replay(found, plain=plain)


@league.command()
@with_connect_options
def export(
    options: ConnectOptions,
    which: League = "",
    season: Season = None,
    output: flags.Output = None,
    as_json: AsJson = False,
) -> None:
    """Write the standings as CSV."""
    from clueless_client.commands.league import reading

    reading.export(_locate(options, which), season or 0, output, as_json)


@league.command()
@with_connect_options
def create(
    options: ConnectOptions,
    title: Annotated[
        str, typer.Argument(metavar="TITLE", show_default=False, help="The league's name.")
    ],
    edition: Edition = None,
    table_size: TableSize = None,
    clock: Clock = None,
    wait: Wait = None,
    assist: Assist = "record",
    house_rules: flags.HouseRules = None,
    rated: Rated = None,
    public: Public = None,
    deck: Deck = None,
    spectators: Spectators = None,
    as_json: AsJson = False,
) -> None:
    """Make a league, with you as its organiser.

    Unless you say otherwise it is private and unrated, with tables of 4 that wait 3 minutes for
    their players, and 3 minutes a turn.
    """
    from clueless_client.commands.league import changing
    from clueless_client.commands.league.settings import Changes

    changes = Changes(
        edition, table_size, clock, wait, assist, house_rules, rated, public, deck, spectators
    )
    changing.create(options, title, changes, as_json)


@league.command()
@with_connect_options
def invite(
    options: ConnectOptions,
    which: League = "",
    new: Annotated[bool, typer.Option("--new", help="Make the old link stop working.")] = False,
    as_json: AsJson = False,
) -> None:
    """Organiser: show the link that admits a member."""
    from clueless_client.commands.league import changing

    changing.invite(_locate(options, which), new, as_json)


@league.command()
@with_connect_options
def seat(
    options: ConnectOptions,
    which: League = "",
    latecomers: Annotated[
        bool, typer.Option("--latecomers", help="Add tables to the round that is under way.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Organiser: seat a round, of those who are checked in."""
    from clueless_client.commands.league import changing

    changing.seat(_locate(options, which), latecomers, as_json)


_add_action("start", "START_TABLES", "Organiser: stop waiting for those who have not come.")


@league.command()
@with_connect_options
def void(options: ConnectOptions, code: Code, which: League = "", as_json: AsJson = False) -> None:
    """Organiser: make a game count for nothing."""
    from clueless_client.commands.league import changing

    changing.act(_locate(options, which), "VOID_GAME", as_json, code=code)


_add_action_on_member("present", "MARK_PRESENT", "Organiser: check a member in.")
_add_action_on_member("absent", "MARK_ABSENT", "Organiser: check a member out.")
_add_action_on_member("remove", "REMOVE_MEMBER", "Organiser: remove a member.")


@league.command("season")
@with_connect_options
def new_season(
    options: ConnectOptions,
    which: League = "",
    title: Annotated[
        str, typer.Option(metavar="TEXT", show_default=False, help="The new season's name.")
    ] = "",
    as_json: AsJson = False,
) -> None:
    """Organiser: end the season, and begin a new one."""
    from clueless_client.commands.league import changing

    changing.act(_locate(options, which), "NEW_SEASON", as_json, title=title)


@league.command()
@with_connect_options
def settings(
    options: ConnectOptions,
    which: League = "",
    title: Annotated[
        str, typer.Option(metavar="TEXT", show_default=False, help="A new name for the league.")
    ] = "",
    edition: Edition = None,
    table_size: TableSize = None,
    clock: Clock = None,
    wait: Wait = None,
    assist: Assist = None,
    house_rules: flags.HouseRules = None,
    rated: Rated = None,
    public: Public = None,
    deck: Deck = None,
    spectators: Spectators = None,
    as_json: AsJson = False,
) -> None:
    """Show the settings or, as the organiser, change some.

    --rule replaces all of the house rules, and `--rule none` drops them.
    """
    from clueless_client.commands.league import changing
    from clueless_client.commands.league.settings import Changes

    changes = Changes(
        edition, table_size, clock, wait, assist, house_rules, rated, public, deck, spectators
    )
    changing.change_settings(_locate(options, which), title, changes, as_json)


_add_action_on_member("hand-over", "HAND_OVER", "Organiser: make another member the organiser.")


@league.command()
@with_connect_options
def delete(
    options: ConnectOptions, which: League = "", yes: flags.Yes = False, as_json: AsJson = False
) -> None:
    """Organiser: delete the league, with its seasons and replays."""
    from clueless_client.commands.league import changing

    changing.delete(_locate(options, which), yes, as_json)
