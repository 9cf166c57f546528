#!/bin/sh
# Starts this pod's sentinel. A sentinel keeps its state in its configuration file, so the state is
# carried over from the last run, and the settings are written afresh.
set -eu

file=/data/sentinel.conf
name=$(hostname)
state='^sentinel (monitor|[a-z]+-epoch|known-[a-z]+) '
umask 077
{
    grep -Es "$state" $file || echo "sentinel monitor clueless redis-0 6379 2"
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
