"""The layout of the store. The Lua scripts get each constant here as a local of the same name.

A constant that ends in a colon is a prefix, and its comment begins with what follows it.

On a Redis Cluster, a key has its partition's hash tag after "clueless:". A key that is followed by
a code, a player's id or a purpose is in that name's partition.
"""

# + code. Hash:
#   record, version  the GameRecord, and the number of its last log entry
#   owner, epoch     the actor that owns it, and how many times it has been claimed
#   recovered        when it was last taken over from an actor that had failed
#   ticket           the key under which its code was reserved
#   desk:SEAT        a seat's DeskRecord, whose number is in revision:SEAT
#   desks            how many times any desk has changed
#   roster           the version at which someone last came or went
GAME = "clueless:game:"
# + code. List of LogEntry.
LOG = "clueless:log:"
# + code. The channel on which a game's commits are published.
CHANNEL = "clueless:news:"
# Sorted set in each partition: its games' codes, by when each next needs attention.
WAKE = "clueless:wake"
# + name. Sorted set of "CREATED_MS:CODE", in lexical order. A player's lists are in their
# partition, and each partition has its own part of the others. See listings.py.
LIST = "clueless:list:"
# + purpose. String: the code of the game made for one request, rematch or quick-match queue.
RESERVATION = "clueless:ticket:"
# + player id. Hash, for a guest or an account:
#   player         the PlayerRecord
#   name, secret   the name, and the SHA-256 of the first token, which is all that format 1 has
#   games, wins    the totals, of which people_ and bots_games and _wins are parts
#   rows, row:N    how many GameResults there are, and each of them
#   result:ITEM    "WON:N" for each game counted
GUEST = "clueless:guest:"
# + league id. Hash: league (the LeagueRecord), revision, and season:N for each season that ended.
LEAGUE = "clueless:league:"
# + league id, colon, code. Hash in the league's partition: replay (a Replay, compressed by zlib).
REPLAY = "clueless:replay:"
# + a code's SHA-256. Hash: issuer (the player's id, a dot and the device).
DEVICE_CODE = "clueless:device-code:"
# + a hash of an address, a name or both. String: how many logins have failed lately.
ATTEMPTS = "clueless:attempts:"
# Hash in each partition: digest to Edition.
EDITIONS = "clueless:editions"
# Sorted set in each partition: messages for other partitions, by when each is next sent.
OUTBOX = "clueless:outbox"
# + player id, colon, item. String: the game's version when the outbox last changed those lists.
LISTED = "clueless:listed:"

# These are in the partition of this name.
CLUB = "club"

# Hash: each shape of an account's name, to "ID:CLAIMED_MS".
NAMES = "clueless:names"
# + player id. Hash: editions (with spaces between), skill:EDITION (a Skill), game:ITEM (a
# RatingStep) and status (banned, deleted or empty).
RATINGS = "clueless:ratings:"
# + edition id. Sorted set: player ids, by rating.
LEADERBOARD = "clueless:leaderboard:"
# Sorted set: PendingResults, by when each is next tried.
RESULTS = "clueless:results"
# + edition id. Hash: queue (the RatedQueue).
RATED_QUEUE = "clueless:rated-queue:"
# Sorted set: the ids of the players who changed last, by the number of the change.
CHANGED = "clueless:changed"
# Hash: id to PlayerReport.
REPORTS = "clueless:reports"
# List of AdminAction.
ADMIN_LOG = "clueless:admin-log"

# The rest describes running processes, and is of no value in a backup. It is all in the partition
# of this name.
PROCESSES = "processes"

# String: a restore has begun and not ended.
RESTORING = "clueless:restoring"
# Sorted set: actor ids, by when their leases lapse.
LEASES = "clueless:leases"
# + actor id. Hash: node, shared, pid.
ACTOR = "clueless:actor:"
# + actor id. Set of the codes that it owns.
OWNED = "clueless:owned:"
# Sorted set: gateway ids, by when their leases lapse.
GATEWAYS = "clueless:gateways"
# Sorted set: ids of nodes that take no games, by when they are forgotten.
DRAINING = "clueless:draining"
# Sorted set: ids of nodes on which a lease lapsed, by when they are trusted again.
SUSPECT = "clueless:suspect"
# Hash, from which the time of the last outage follows:
#   run     Redis's run id, which changes when it restarts
#   beat    when a gateway last reached Redis
#   ended   when Redis last came back
#   served  when a gateway last had a worker
#   barred  when moves were last refused for lack of a worker or of memory
# Every partition has one, with these fields about itself:
#   barred  when its moves were last refused, or its primary was away
#   since   when it was first used
OUTAGE = "clueless:outage"

ALL = {
    name: key
    for name, key in dict(vars()).items()
    if name.isupper() and key.startswith("clueless:")
}
