"""Starts, watches and stops a server's processes: Redis, Ray nodes and gateways.

`server.py` is the `serve` command, and `cluster_roles.py` is `head` and `worker`. They run in a
small supervisor process. Each gateway is a child, `gateway_process.py`, in which `gateway.py` puts
all the other folders together. Only the commands import this folder.
"""
