#!/bin/sh
# Starts this pod's Redis as the primary or as a replica, whichever the sentinels say that it is.
# It waits whenever starting could let an old or empty copy replace a newer one.
set -eu

name=$(hostname)
# An operator makes this file to give up on a primary that will not come back.
override=/data/take-over

ask() {
    timeout 3 redis-cli --tls --cacert /etc/clueless/redis-ca.crt "$@" 2>/dev/null
}

# Each sentinel that answers gives a line: its epoch, its primary, and how many replicas it knows.
ask_sentinels() {
    for pod in redis-0 redis-1 redis-2; do
        ask -h $pod -p 26379 sentinel master clueless | awk '
            NR % 2 {key = $0; next}
            {of[key] = $0}
            END {if (of["ip"]) print of["config-epoch"], of["ip"], of["num-slaves"]}'
    done
}

while :; do
    answers=$(ask_sentinels | sort -rn)
    # One sentinel alone may have missed a failover.
    primary=$(echo "$answers" | awk 'NR == 1 {newest = $2} NR == 2 {print newest}')
    if [ -z "$primary" ]; then
        echo "waiting for two of the three sentinels"
    elif [ "$primary" = "$name" ]; then
        # Replicas copy their primary, so it may be empty only if there has never been a replica.
        [ -d /data/appendonlydir ] || [ "$(echo "$answers" | grep -c ' 0$')" = 3 ] && break
        echo "this volume is empty, so waiting for a failover, or for three new sentinels"
    elif [ -e $override ] || ask -h "$primary" role | grep -qx master; then
        # A replica that ran without its primary could be promoted, however far behind it was.
        rm -f $override
        set -- --replicaof "$primary" 6379
        break
    else
        echo "waiting for the primary, $primary; to go on with this copy instead, make $override"
    fi
    sleep 1
done

# The password goes in on standard input, so that no list of processes shows it.
exec redis-server /etc/redis/redis.conf --include /etc/clueless/redis-auth.conf \
    --include /etc/sentinel/replication.conf --replica-announce-ip "$name" "$@" - <<END
masterauth $REDISCLI_AUTH
END
