"""Remembers each player's last accepted requests, so that a retry gets the first answer."""

from collections.abc import Mapping
from functools import lru_cache
from hashlib import blake2b

from clueless.v1.stored_pb2 import Receipts

KEPT = 16
# A player's new request is taken for one of their own last ones about once in 10^18.
DIGEST_BYTES = 8


def find(receipts: Mapping[str, Receipts], player_id: str, request_id: str) -> int:
    """Returns the sequence number that this request was given, or 0 if it is new."""
    if not request_id or player_id not in receipts:
        return 0
    mine = _as_digests(receipts[player_id])
    at = mine.digests.find(_digest(request_id))
    return mine.digest_seqs[at // DIGEST_BYTES] if at >= 0 and at % DIGEST_BYTES == 0 else 0


def keep(receipts: Mapping[str, Receipts], player_id: str, request_id: str, seq: int) -> None:
    if not request_id:
        return
    mine = receipts[player_id]
    if not mine.digests:
        mine.CopyFrom(_as_digests(mine))
    mine.digests = (mine.digests + _digest(request_id))[-KEPT * DIGEST_BYTES :]
    seqs = mine.digest_seqs
    if len(seqs) == KEPT:
        del seqs[0]
    seqs.append(seq)


def newest_seq(mine: Receipts) -> int:
    return _as_digests(mine).digest_seqs[-1]


def _as_digests(mine: Receipts) -> Receipts:
    """Converts receipts that were stored with their whole ids."""
    if mine.digests:
        return mine
    return Receipts(digests=b"".join(map(_digest, mine.request_ids)), digest_seqs=mine.seqs)


# A new request is looked for and then kept, so its digest is wanted twice in a row.
@lru_cache(maxsize=1)
def _digest(request_id: str) -> bytes:
    return blake2b(request_id.encode(), digest_size=DIGEST_BYTES).digest()
