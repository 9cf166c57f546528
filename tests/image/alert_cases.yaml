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
