"""What a stream would carry, worked out without a server."""

from clueless.table import visibility
from clueless.v1.service_pb2 import WatchResponse
from clueless.v1.view_pb2 import News


def news_for(record, entry, player_id, now_ms):
    """Only the record's newest entry comes with a view."""
    if entry.seq < record.seq:
        return News(update=visibility.past_updates(record, [entry], player_id).updates[0])
    encoder = visibility.UpdateEncoder(record, entry, now_ms)
    return WatchResponse.FromString(encoder.response_for(player_id)).news
