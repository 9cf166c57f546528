"""What Prometheus can scrape. Counts of games and actors are the whole cluster's."""

from prometheus_client import Counter, Gauge, Histogram

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)

GAMES_LOADED = Gauge("clueless_games_loaded", "Games that an actor owns")
GAMES_STORED = Gauge("clueless_games_stored", "Games in Redis, loaded or not")
ACTORS = Gauge("clueless_actors", "Game actors that hold a lease", ["kind"])
STREAMS = Gauge("clueless_streams", "Streams open on this gateway")
READY = Gauge("clueless_ready", "1 while this gateway reaches Redis and a Ray worker")
ACTIONS = Counter("clueless_actions", "Players' actions accepted through this gateway")
ACTION_SECONDS = Histogram(
    "clueless_action_seconds", "From receiving an action until it is saved", buckets=_BUCKETS
)
COMMIT_SECONDS = Histogram(
    "clueless_commit_seconds", "Time for Redis to save one batch", buckets=_BUCKETS
)
REDIS_MEMORY = Gauge("clueless_redis_memory_ratio", "The fullest primary's share of maxmemory")
REDIS_REPLICAS = Gauge("clueless_redis_replicas", "The fewest replicas in sync that a primary has")
REDIS_REPLICAS_REQUIRED = Gauge("clueless_redis_replicas_required", "How many each should have")
REDIS_PRIMARIES_DOWN = Gauge("clueless_redis_primaries_down", "Primaries that do not answer")
REDIS_EMPTIED = Counter("clueless_redis_emptied", "Times that Redis has come back empty")
TAKEOVERS = Counter("clueless_takeovers", "Games claimed from an actor that failed")
REFUSALS = Counter("clueless_refusals", "Calls and actions refused", ["reason"])
