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
      - alert: CluelessRedisNearlyFull
        expr: max(clueless_redis_memory_ratio) > 0.8
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Redis uses over 80% of its memory. Raise maxmemory, or keep games for less time.
      # A full Redis hovers around its ceiling, as expiring games make a little room.
      - alert: CluelessRedisFull
        expr: max(max_over_time(clueless_redis_memory_ratio[5m])) > 0.98
        labels: {severity: critical}
        annotations:
          summary: Redis is full, so moves are refused. Raise maxmemory.
      # Gateways that restart along with Redis have nothing to compare it with, hence the last part.
      - alert: CluelessRedisEmptied
        expr: >-
          sum(
            increase(clueless_redis_emptied_total[1h]) > 0
            or clueless_redis_emptied_total unless clueless_redis_emptied_total offset 1h
          ) > 0
          or max(clueless_games_stored and clueless_ready == 1)
            < (max(max_over_time(clueless_games_stored[1h])) >= 20) / 10
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Redis has lost its games. Stop the gateways, and restore a backup.
      - alert: CluelessRedisPrimaryDown
        expr: min(clueless_redis_primaries_down) > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: A Redis primary is away, and nothing has replaced it. Its games wait.
      # With --min-replicas 1 and two replicas, the loss of one shows only against the past.
      - alert: CluelessRedisReplicaMissing
        expr: >-
          max(clueless_redis_replicas) < max(clueless_redis_replicas_required)
          or max(clueless_redis_replicas) < max(max_over_time(clueless_redis_replicas[1d]))
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A Redis primary has lost a replica. Bring it back before another fails.
      # These two series come from kube-state-metrics.
      - alert: CluelessBackupOverdue
        expr: >-
          time() - (
            max(kube_cronjob_status_last_successful_time{namespace="clueless", cronjob="backup"})
            or max(kube_cronjob_created{namespace="clueless", cronjob="backup"})
          ) > 13 * 3600
        labels: {severity: warning}
        annotations:
          summary: The last two backups have failed, or did not run.
