# Each case has series with a value a minute, in promtool's notation, and what fires when.
all is well:
  series:
    up{instance="a"}: 1x60
    up{instance="some other program"}: 0x60
    clueless_ready{instance="a"}: 1x60
    clueless_actors{instance="a",kind="shared"}: 0x60
    clueless_actors{instance="a",kind="dedicated"}: 1x60
    clueless_refusals_total{instance="a",reason="game_damaged"}: 0x60
    clueless_refusals_total{instance="a",reason="stale_prompt"}: 1+5x60
    clueless_takeovers_total{instance="a"}: 0x10 3x49
    clueless_games_stored{instance="a"}: 30-1x15 15x44
    clueless_redis_emptied_total{instance="a"}: 0x60
    clueless_redis_memory_ratio{instance="a"}: 0.7x60
    clueless_redis_primaries_down{instance="a"}: 0x60
    clueless_redis_replicas{instance="a"}: 0x60
    clueless_redis_replicas_required{instance="a"}: 0x60
  firing: {1m: [], 15m: [], 30m: [], 60m: []}

the first damaged game:
  series:
    clueless_ready: 1x60
    clueless_refusals_total{reason="game_damaged"}: 0x19 1x40
  firing: {19m: [], 21m: [CluelessFaults], 40m: []}

a damaged game before the first scrape:
  series:
    clueless_ready: 1x60
    clueless_refusals_total{reason="game_damaged"}: _x20 1x40
  firing: {19m: [], 21m: [CluelessFaults], 40m: []}

one gateway of two does not answer:
  series:
    up{instance="a"}: 1x200
    up{instance="b"}: 1x9 0x170 1x20
    clueless_ready{instance="a"}: 1x200
    clueless_ready{instance="b"}: 1x9 stale _x170 1x20
  firing:
    9m: []
    13m: [CluelessGatewayDown]
    170m: [CluelessGatewayDown, CluelessOneGatewayLeft]
    190m: []

one gateway of two is gone from service discovery:
  series:
    clueless_ready{instance="a"}: 1x60
    clueless_ready{instance="b"}: 1x9 stale
  firing: {9m: [], 16m: [CluelessOneGatewayLeft]}

a gateway is replaced by a rolling update:
  series:
    clueless_ready{instance="a"}: 1x60
    clueless_ready{instance="b"}: 1x9 stale
    clueless_ready{instance="c"}: _x9 1x50
  firing: {11m: [], 16m: [], 30m: []}

no gateway is ready:
  series:
    clueless_ready: 1x9 0x50
  firing: {9m: [], 12m: [CluelessDown], 16m: [CluelessDown, CluelessGatewayNotReady]}

no gateway is left:
  series:
    clueless_ready: 1x9 stale
  firing: {9m: [], 12m: [CluelessDown]}

no worker is left:
  series:
    clueless_ready: 1x60
    clueless_actors{kind="dedicated"}: 2x9 0x50
  firing: {9m: [], 13m: [CluelessNoActors]}

actions and commits are slow:
  series:
    clueless_ready: 1x60
    clueless_action_seconds_bucket{le="0.25"}: 0+90x60
    clueless_action_seconds_bucket{le="1"}: 0+100x60
    clueless_action_seconds_bucket{le="+Inf"}: 0+100x60
    clueless_commit_seconds_bucket{le="0.1"}: 0+90x60
    clueless_commit_seconds_bucket{le="1"}: 0+100x60
    clueless_commit_seconds_bucket{le="+Inf"}: 0+100x60
  firing: {5m: [], 15m: [CluelessSlowActions, CluelessSlowCommits]}

calls keep failing:
  series:
    clueless_ready: 1x60
    clueless_takeovers_total: 0+1x60
    clueless_refusals_total{reason="server_full"}: 0+1x60
    clueless_refusals_total{reason="unavailable"}: 0+100x60
  firing: {3m: [], 20m: [CluelessRepeatedTakeovers, CluelessFull, CluelessUnavailable]}

Redis fills up:
  series:
    clueless_ready: 1x60
    clueless_redis_memory_ratio: 0.5x4 0.9x14 1.01 0.97 1 0.97 0.5x30
  firing:
    10m: []
    18m: [CluelessRedisNearlyFull]
    23m: [CluelessRedisNearlyFull, CluelessRedisFull]
    35m: []

Redis comes back empty:
  series:
    clueless_ready: 1x90
    clueless_redis_emptied_total: 0x9 1x80
  firing: {9m: [], 12m: [CluelessRedisEmptied], 80m: []}

Redis comes back empty to new gateways:
  series:
    clueless_ready{instance="a"}: 1x9 stale
    clueless_games_stored{instance="a"}: 500x9 stale
    clueless_ready{instance="b"}: _x10 1x20
    clueless_games_stored{instance="b"}: _x10 0+1x20
  firing: {9m: [], 12m: [CluelessRedisEmptied]}

the only lobby expires:
  series:
    clueless_ready: 1x30
    clueless_games_stored: 1x9 0x20
  firing: {15m: []}

a failover, and the old primary comes back as a replica:
  series:
    clueless_ready: 1x30
    clueless_redis_primaries_down: 0x9 1 0x20
    clueless_redis_replicas: 2x9 1x2 2x20
    clueless_redis_replicas_required: 1x30
  firing: {10m: [], 12m: [], 20m: []}

a primary is not replaced:
  series:
    clueless_ready: 1x30
    clueless_redis_primaries_down: 0x9 1x20
  firing: {9m: [], 12m: [CluelessRedisPrimaryDown]}

one replica of two is lost:
  series:
    clueless_ready: 1x60
    clueless_redis_replicas: 2x9 1x19 2x30
    clueless_redis_replicas_required: 1x60
  firing: {9m: [], 16m: [CluelessRedisReplicaMissing], 31m: []}

the replica never came:
  series:
    clueless_ready: 1x30
    clueless_redis_replicas: 0x30
    clueless_redis_replicas_required: 1x30
  firing: {6m: [CluelessRedisReplicaMissing]}

backups stop:
  series:
    clueless_ready: 1x900
    kube_cronjob_created{namespace="clueless",cronjob="backup"}: 0x900
    kube_cronjob_status_last_successful_time{namespace="clueless",cronjob="backup"}: _x60 3600x840
  firing: {830m: [], 850m: [CluelessBackupOverdue]}
