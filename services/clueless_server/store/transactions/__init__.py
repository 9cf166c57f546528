"""Optimistic transactions: read some hash fields, decide in Python, and write if they still hold.

Games have an owner to order their writes. What any gateway may change is written through here.
"""
