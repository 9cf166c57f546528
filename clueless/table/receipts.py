"""Remembers each player's last accepted requests, so that a retry gets the first answer."""

from collections.abc import Mapping

from clueless.v1.stored_pb2 import Receipts

KEPT = 16


def find(receipts: Mapping[str, Receipts], player_id: str, request_id: str) -> int:
    """Returns the sequence number that this request was given, or 0 if it is new."""
    if not request_id or player_id not in receipts:
        return 0
    mine = receipts[player_id]
    request_ids = mine.request_ids[:]
    return mine.seqs[request_ids.index(request_id)] if request_id in request_ids else 0


def keep(receipts: Mapping[str, Receipts], player_id: str, request_id: str, seq: int) -> None:
    if not request_id:
        return
    mine = receipts[player_id]
    if len(mine.seqs) == KEPT:
        del mine.request_ids[0]
        del mine.seqs[0]
    mine.request_ids.append(request_id)
    mine.seqs.append(seq)
