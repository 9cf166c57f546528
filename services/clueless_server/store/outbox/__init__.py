"""Carries a commit's effects to other partitions: lists, results, reservations and the like.

A commit writes its messages to its own partition's outbox. They are delivered at least once, in
any order, and each takes effect once.
"""
