"""Carries a commit's effects to other partitions: players' lists, results and reservations.

A commit writes its messages to its own partition's outbox. They are delivered at least once, in
any order, and each takes effect once.
"""
