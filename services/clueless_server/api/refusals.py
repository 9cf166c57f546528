"""What a transport tells a caller whose call has failed."""

from clueless.v1.refusal_pb2 import REASON_SERVER_FAULT, Reason, Refusal
from clueless_server import metrics
from clueless_server.failures import refusal_for
from clueless_server.logs import describe, log

# Each series starts at 0, since Prometheus sees no increase in one that starts at 1.
_COUNTERS = {
    reason: metrics.REFUSALS.labels(name.removeprefix("REASON_").lower())
    for name, reason in Reason.items()
    if reason
}


def report_refusal(error: Exception) -> Refusal:
    """Counts the refusal, logs it if the server is at fault, and returns it as a message."""
    refusal = refusal_for(error)
    if refusal.reason == REASON_SERVER_FAULT and refusal is not error:
        log.error("a call hit a fault", error=describe(error))
    _COUNTERS[refusal.reason].inc()
    return Refusal(reason=refusal.reason, message=refusal.message)
