"""`clueless-server serve`."""

from pathlib import Path
from typing import Annotated

import typer

from clueless_server.commands import options
from clueless_server.commands.options import duration_option, file_option, option
from clueless_server.commands.running import fail, require_server_platform, run_role
from clueless_server.settings import DEFAULT_PORT, DEFAULT_WEB_PORT, Placement


def serve(
    host: Annotated[
        str, option("--host", "The address to listen on; 0.0.0.0 is all of them.", metavar="HOST")
    ] = "127.0.0.1",
    port: Annotated[
        int, option("--port", "The port; 0 is any free one.", min=0, max=65_535, metavar="PORT")
    ] = DEFAULT_PORT,
    web_port: Annotated[
        int | None,
        option(
            "--web-port",
            "The port of the web page and its calls; 0 is any free one.",
            min=0,
            max=65_535,
            metavar="PORT",
            show_default=f"{DEFAULT_WEB_PORT}, or any free one if that is taken",
        ),
    ] = None,
    no_web: Annotated[bool, option("--no-web", "Serve gRPC only.")] = False,
    public_url: Annotated[
        str | None,
        option(
            "--public-url",
            "The page's address behind a tunnel or proxy, for invitations.",
            parser=options.public_url,
            metavar="URL",
        ),
    ] = None,
    data_dir: options.DataDir = None,
    editions_dir: Annotated[
        Path | None,
        option(
            "--editions-dir",
            "A folder of further editions to offer.",
            exists=True,
            file_okay=False,
            metavar="DIR",
        ),
    ] = None,
    metrics_port: Annotated[
        int | None,
        option(
            "--metrics-port",
            "Serve /metrics, /readyz and /livez here; further gateways take the next ports.",
            min=1,
            max=65_000,
            metavar="PORT",
        ),
    ] = None,
    json_logs: options.JsonLogs = False,
    exit_with_parent: options.ExitWithParent = False,
    redis_url: Annotated[
        str | None,
        option(
            "--redis-url",
            "Save games in this Redis instead of starting one.",
            parser=options.redis_url,
            metavar="URL",
        ),
    ] = None,
    min_replicas: Annotated[
        int,
        option(
            "--min-replicas",
            "Refuse moves while their Redis primary has fewer replicas than this.",
            min=0,
            metavar="N",
        ),
    ] = 0,
    redis_memory: Annotated[
        int | None,
        option(
            "--redis-memory",
            "The most memory that its own Redis may use, such as 2GB.",
            parser=options.size,
            metavar="SIZE",
            show_default="a quarter of all",
        ),
    ] = None,
    ray_address: Annotated[
        str | None,
        option(
            "--ray-address",
            "Run games on the cluster with this head instead of starting Ray.",
            parser=options.ray_address,
            metavar="HOST:PORT",
        ),
    ] = None,
    node_ip: options.NodeIp = None,
    cores: options.Cores = None,
    placement: Annotated[
        Placement,
        option(
            "--placement",
            "An actor for each game while the budget lasts (auto), always, or never.",
            case_sensitive=False,
        ),
    ] = Placement.AUTO,
    actors_per_core: Annotated[
        int,
        option(
            "--actors-per-core",
            "The budget of games that get an actor of their own.",
            min=1,
            max=1000,
            metavar="N",
        ),
    ] = 4,
    min_workers: Annotated[
        int | None,
        option(
            "--min-workers",
            "For an autoscaler: gather games on the workers that they need, and at least N.",
            min=1,
            max=10_000,
            metavar="N",
            show_default="use every worker",
        ),
    ] = None,
    gateways: Annotated[
        int,
        option("--gateways", "Gateway processes on the port.", min=1, max=256, metavar="N"),
    ] = 1,
    keep_lobbies: Annotated[
        float, duration_option("--keep-lobbies", "Keep an idle lobby this long.")
    ] = options.default_duration("1h"),
    keep_abandoned: Annotated[
        float, duration_option("--keep-abandoned", "Keep a game that nobody plays.")
    ] = options.default_duration("30d"),
    keep_finished: Annotated[
        float, duration_option("--keep-finished", "Keep a finished game.")
    ] = options.default_duration("7d"),
    keep_guests: Annotated[
        float, duration_option("--keep-guests", "Remember a guest who stays away.")
    ] = options.default_duration("365d"),
    unload_after: Annotated[
        float, duration_option("--unload-after", "Take an idle game out of memory.")
    ] = options.default_duration("5m"),
    hold_saved_games: Annotated[
        bool,
        option("--hold-saved-games", "Time nobody out of a saved game until its players are back."),
    ] = False,
    quick_match_wait: Annotated[
        float,
        duration_option("--quick-match-wait", "Wait for people before bots fill in."),
    ] = options.default_duration("15s"),
    tls_cert: Annotated[
        Path | None, file_option("--tls-cert", "The certificate chain, as PEM.")
    ] = None,
    tls_key: Annotated[Path | None, file_option("--tls-key", "Its private key, as PEM.")] = None,
    password: Annotated[
        str | None,
        option("--password", "Players must give this to sign in.", metavar="TEXT"),
    ] = None,
    admin_token: Annotated[
        str | None,
        option(
            "--admin-token",
            "Turns on `status`, `drain` and `end`, for those who have it.",
            parser=options.token,
            metavar="TOKEN",
        ),
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        option(
            "--trusted-proxy",
            "Believe x-forwarded-for from this address or range. Repeatable.",
            metavar="CIDR",
        ),
    ] = None,
    address_quota: Annotated[
        int | None,
        option(
            "--address-quota",
            "How much one address may store in a day.",
            parser=options.size,
            metavar="SIZE",
            show_default="100MB",
        ),
    ] = None,
    no_rate_limits: Annotated[
        bool,
        option("--no-rate-limits", "Lift the limits on rates and counts."),
    ] = False,
) -> None:
    """Host games. With no options it starts its own Redis and Ray, for this machine only."""
    trusted_proxies = options.networks(trusted_proxy or [])
    if ray_address and not redis_url:
        raise typer.BadParameter("--ray-address needs --redis-url, a Redis that all nodes reach")
    if redis_memory and redis_url:
        raise typer.BadParameter("with --redis-url, give that Redis a maxmemory instead")
    if min_replicas and not redis_url:
        raise typer.BadParameter("--min-replicas needs --redis-url, a Redis that has replicas")
    if ray_address and cores:
        raise typer.BadParameter("with --ray-address games run on workers: give them --cores")
    if node_ip and not ray_address:
        raise typer.BadParameter("--node-ip is for a cluster's gateway: it needs --ray-address")
    if min_workers and not ray_address:
        raise typer.BadParameter("--min-workers is for a cluster's gateway: it needs --ray-address")
    if (tls_cert is None) != (tls_key is None):
        raise typer.BadParameter("--tls-cert and --tls-key go together")
    if metrics_port and 0 <= port - metrics_port < gateways:
        raise typer.BadParameter(f"--port {port} is also needed for metrics")
    if no_web and (web_port is not None or public_url):
        raise typer.BadParameter("--no-web cannot go with --web-port or --public-url")
    if web_port and (
        web_port == port or (metrics_port and 0 <= web_port - metrics_port < gateways)
    ):
        raise typer.BadParameter(f"--web-port {web_port} is also needed for gRPC or for metrics")
    require_server_platform()

    from clueless import editions
    from clueless.table.schedule import Retention
    from clueless_server.launch import server
    from clueless_server.launch.ray.node import NodeSpec
    from clueless_server.settings import ActorSettings, GatewaySettings
    from clueless_server.timing import now_ms

    try:
        offered = editions.available(editions_dir)
    except editions.EditionError as error:
        fail(error, json_logs=json_logs)
    if data_dir is None and not redis_url:
        data_dir = options.default_data_dir()
    settings = GatewaySettings(
        actors=ActorSettings(
            redis_url=redis_url or "",
            min_replicas=min_replicas,
            retention=Retention(
                lobby=keep_lobbies, abandoned=keep_abandoned, finished=keep_finished
            ),
            unload_after=unload_after,
            json_logs=json_logs,
            hold_before_ms=now_ms() if hold_saved_games else 0,
        ),
        editions=offered,
        host=host.strip("[]"),
        port=port,
        web_port=None if no_web else DEFAULT_WEB_PORT if web_port is None else web_port,
        web_port_may_change=web_port is None,
        public_url=public_url or "",
        placement=placement,
        actors_per_core=actors_per_core,
        min_workers=min_workers,
        keep_guests=keep_guests,
        quick_match_wait=quick_match_wait,
        address_quota=address_quota or GatewaySettings.address_quota,
        rate_limits=not no_rate_limits,
        trusted_proxies=trusted_proxies,
        tls_cert=tls_cert and tls_cert.absolute(),
        tls_key=tls_key and tls_key.absolute(),
        password=password or "",
        admin_token=admin_token or "",
        metrics_port=metrics_port,
    )
    plan = server.Plan(
        settings=settings,
        gateways=gateways,
        redis_memory=redis_memory,
        data_dir=data_dir and data_dir.expanduser().resolve(),
        node=NodeSpec(head_address=ray_address, ip=node_ip, cores=0 if ray_address else cores),
    )
    run_role(server.serve(plan), json_logs=json_logs, exit_with_parent=exit_with_parent)
