"""The running processes: actors' and gateways' leases, draining nodes, and the last outage.

None of it outlives those processes, and it never changes a game.
"""
