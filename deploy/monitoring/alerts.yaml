# Prometheus rules. Every gateway reports the whole cluster's games and actors, hence max().
groups:
  - name: clueless
    rules:
      - alert: CluelessDown
        expr: max(clueless_ready) == 0 or absent(clueless_ready)
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: No gateway is ready, so nobody can play. Check Redis, then Ray's head.
      - alert: CluelessGatewayNotReady
        expr: clueless_ready == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Gateway {{ $labels.instance }} cannot use Redis or Ray."
      - alert: CluelessGatewayDown
        expr: up == 0 and on (job, instance) last_over_time(clueless_ready[1d])
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "Gateway {{ $labels.instance }} does not answer Prometheus."
      # Service discovery forgets a gateway that is gone, which leaves no `up` to look at.
      - alert: CluelessOneGatewayLeft
        expr: count(clueless_ready) == 1 and max_over_time(count(clueless_ready)[1d:1m]) > 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Only one gateway is left. If it stops, nobody can play.
      - alert: CluelessNoActors
        expr: max(sum without (kind) (clueless_actors)) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No game actor is running. Every worker is down or drained.
      - alert: CluelessSlowActions
        expr: histogram_quantile(0.99, sum by (le) (rate(clueless_action_seconds_bucket[5m]))) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: One action in 100 takes over 250 ms. If commits are quick, add workers or gateways.
      - alert: CluelessSlowCommits
        expr: histogram_quantile(0.99, sum by (le) (rate(clueless_commit_seconds_bucket[5m]))) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: One commit in 100 takes over 100 ms. Check Redis's disk and CPU.
      - alert: CluelessRepeatedTakeovers
        expr: sum(rate(clueless_takeovers_total[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Games keep losing their actors. A worker may be short of memory or CPU.
      - alert: CluelessFull
        expr: sum(rate(clueless_refusals_total{reason="server_full"}[5m])) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: New games are being refused. Add workers.
      - alert: CluelessUnavailable
        expr: sum(rate(clueless_refusals_total{reason="unavailable"}[2m])) > 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Players' calls keep failing. Redis may be down or out of memory.
      # The second half catches a count that rose before its first scrape, which increase() misses.
      - alert: CluelessFaults
        expr: >-
          sum(
            increase(clueless_refusals_total{reason=~"server_fault|game_damaged|newer_format"}[10m]) > 0
            or clueless_refusals_total{reason=~"server_fault|game_damaged|newer_format"}
              unless clueless_refusals_total offset 10m
          ) > 0
        labels: {severity: warning}
        annotations:
          summary: A game cannot be played. The logs name it, and its record is kept.
