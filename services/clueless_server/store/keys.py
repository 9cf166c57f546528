"""The layout of the store. The Lua scripts get each constant here as a local of the same name.

These are prefixes where they end in a colon, and whole keys otherwise.
"""

# + code. Hash: record (a GameRecord), version, owner, epoch, recovered, ticket, and the seats'
# desks: desk:SEAT (a DeskRecord), revision:SEAT, and desks, which counts their changes.
GAME = "clueless:game:"
# + code. List of LogEntry.
LOG = "clueless:log:"
# + code. The channel on which a game's commits are published.
NEWS = "clueless:news:"
# Sorted set: every game's code, by when it next needs attention.
WAKE = "clueless:wake"
# + name. Sorted set of "CREATED_MS:CODE", in lexical order. See listings.py.
LIST = "clueless:list:"
# + purpose. String: the code of the game made for one request, rematch or quick-match queue.
TICKET = "clueless:ticket:"
# + player id. Hash: name, secret (a SHA-256), games, wins.
GUEST = "clueless:guest:"
# Hash: digest to Edition.
EDITIONS = "clueless:editions"

# The rest describes running processes, and is of no value in a backup.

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
# Hash: run (Redis's run id), and when last: beat (a gateway reached Redis), ended (Redis came
# back), served (a gateway had a worker), barred (no worker, or no memory, kept moves out).
OUTAGE = "clueless:outage"
