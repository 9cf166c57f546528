"""How Redis is deployed: alone, under Sentinel, or as a Redis Cluster.

It finds each partition's primary, and waits for that primary's replicas. It knows no key and no
script of the store's.
"""
