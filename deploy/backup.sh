#!/bin/sh
# Adds a backup to a folder, and deletes all but the newest there. The image has this as
# clueless-backup. With --forever it does so whenever the newest is six hours old.
set -eu

folder=${1:?usage: clueless-backup FOLDER [--forever]}
# At one every six hours, this is a week.
keep=28

if [ "${2:-}" = --forever ]; then
    while :; do
        find "$folder" -name 'clueless-*.backup' -mmin -360 | grep -q . || sh "$0" "$folder" || :
        sleep 60
    done
fi

clueless-server backup "$folder/clueless-$(date -u +%Y%m%d-%H%M%S).backup"
# This is not reached after a failure, so a run of failures costs no good backup.
printf '%s\n' "$folder"/clueless-*.backup | sort -r | tail -n +$((keep + 1)) |
    while IFS= read -r old; do rm -- "$old"; done
