#!/bin/sh
# Starts this pod's sentinel. A sentinel keeps its state in its configuration file, so the state is
# carried over from the last run, and the settings are written afresh.
set -eu

file=/data/sentinel.conf
name=$(hostname)
pods="redis-0 redis-1 redis-2"

# On a new volume, only the other sentinels know. On the very first start, none of them answers.
replicas_have_run() {
    grep -qs '^sentinel known-replica ' $file && return
    deadline=$(($(date +%s) + 8))
    while [ "$(date +%s)" -lt $deadline ]; do
        for pod in $pods; do
            timeout 2 redis-cli --tls --cacert /etc/clueless/redis-ca.crt -h "$pod" -p 26379 \
                sentinel replicas clueless 2>/dev/null | grep -qx name && return
        done
        sleep 1
    done
    return 1
}

state=$(grep -Es '^sentinel (monitor|[a-z]+-epoch|known-sentinel) ' $file ||
    echo "sentinel monitor clueless redis-0 6379 2")
umask 077
{
    echo "$state"
    # A sentinel learns of replicas from the primary. With that down, it would have none to promote.
    if replicas_have_run; then
        for pod in $pods; do
            echo "$state" | grep -q "monitor clueless $pod " ||
                echo "sentinel known-replica clueless $pod 6379"
        done
    fi
    cat /etc/sentinel/sentinel.conf
    echo "requirepass $REDISCLI_AUTH"
    echo "sentinel auth-pass clueless $REDISCLI_AUTH"
    echo "sentinel announce-ip $name"
    # With a new id after a lost volume, the others would count it as a fourth sentinel.
    echo "sentinel myid $(echo "$name" | sha1sum | cut -c-40)"
} > $file.new
sync $file.new
mv $file.new $file
exec redis-server $file --sentinel
