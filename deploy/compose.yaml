# A whole cluster on one machine. Run `make secrets` first.
name: clueless

x-locked-down: &locked-down
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  networks: [inside]

x-role: &role
  <<: *locked-down
  image: clueless:0.1.0
  # Built by `make image`; never fetch a stranger's image of the same name.
  pull_policy: never
  tmpfs: [/tmp]
  shm_size: 128m
  stop_grace_period: 30s

services:
  redis:
    <<: *locked-down
    image: redis:7.4.10-alpine
    user: redis
    command: [redis-server, /etc/redis/redis.conf, --include, /etc/clueless/redis-auth.conf]
    mem_limit: 2g
    volumes:
      - games:/data
      - ./redis/redis.conf:/etc/redis/redis.conf:ro
      - ./secrets/redis-auth.conf:/etc/clueless/redis-auth.conf:ro
      - ./secrets/redis.crt:/etc/clueless/redis.crt:ro
      - ./secrets/redis.key:/etc/clueless/redis.key:ro

  head:
    <<: *role
    command: [head, --json-logs]
    env_file: [secrets/cluster.env]

  worker:
    <<: *role
    command: [worker, --json-logs, --ray-address, "head:6380", --cores, "2"]
    env_file: [secrets/cluster.env]
    volumes:
      - ./secrets/redis-ca.crt:/etc/clueless/redis-ca.crt:ro
    # Roles start in any order. This makes them stop in a good one.
    depends_on: [redis, head]
    deploy:
      replicas: 2

  gateway:
    <<: *role
    command: [serve, --json-logs, --ray-address, "head:6380"]
    env_file: [secrets/cluster.env, secrets/gateway.env]
    environment:
      CLUELESS_HOST: 0.0.0.0
      CLUELESS_WEB_PORT: "7350"
      CLUELESS_METRICS_PORT: "9351"
      CLUELESS_TLS_CERT: /etc/clueless/gateway.crt
      CLUELESS_TLS_KEY: /etc/clueless/gateway.key
      CLUELESS_TRUSTED_PROXY: 172.29.73.0/24
    volumes:
      - ./secrets/redis-ca.crt:/etc/clueless/redis-ca.crt:ro
      - ./secrets/gateway.crt:/etc/clueless/gateway.crt:ro
      - ./secrets/gateway.key:/etc/clueless/gateway.key:ro
    depends_on: [redis, worker]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen("http://127.0.0.1:9351/readyz", timeout=3)
      interval: 10s
      start_period: 60s
    deploy:
      replicas: 2

  backup:
    <<: *role
    entrypoint: [clueless-backup, /backups, --forever]
    env_file: [secrets/cluster.env]
    # A shell that is a container's first process would ignore the signal to stop.
    init: true
    volumes:
      - backups:/backups
      - ./secrets/redis-ca.crt:/etc/clueless/redis-ca.crt:ro
    depends_on: [redis]

  proxy:
    <<: *locked-down
    image: haproxy:3.0.11-alpine
    ports: ["7350:7350", "7351:7351"]
    networks: [inside, outside]
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
      - ./secrets/gateway.crt:/etc/clueless/gateway.crt:ro
      - ./secrets/gateway.key:/etc/clueless/gateway.crt.key:ro
    depends_on: [gateway]

networks:
  inside:
    internal: true
    ipam:
      config:
        - subnet: 172.29.73.0/24
  outside: {}

volumes:
  games: {}
  backups: {}
