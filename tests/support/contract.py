"""What the comments in proto/ promise."""

import re
from functools import cache
from pathlib import Path

import grpc

from clueless.v1.refusal_pb2 import Reason

REFUSAL = Path(__file__).parents[2] / "proto" / "clueless" / "v1" / "refusal.proto"


@cache
def promised_status():
    pairs = re.findall(r"\. ([A-Z_]+)\.\n\s+(REASON_\w+) =", REFUSAL.read_text())
    return {Reason.Value(reason): grpc.StatusCode[status] for status, reason in pairs}
