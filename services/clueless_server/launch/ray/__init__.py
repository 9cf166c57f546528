"""Ray nodes: the one inside an embedded server, and the heads and workers of a cluster.

`node.py` runs in the supervisor and starts `node_process.py`, which starts Ray. `internals.py` is
the only module in the project that touches Ray's private parts.
"""
