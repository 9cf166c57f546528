"""What a stream would carry, worked out without a server."""

from clueless.table import visibility
from clueless.v1.service_pb2 import WatchResponse
from clueless.v1.view_pb2 import News


def news_for(record, entry, player_id):
    """Only the record's newest entry comes with a view."""
    if entry.seq < record.seq:
        return News(update=visibility.past_updates(record, [entry], player_id).updates[0])
    return WatchResponse.FromString(response_for(record, entry, player_id)).news


def response_for(record, entry, player_id):
    viewers = visibility.Viewers(visibility.basis_of(record))
    return viewers.response_for(player_id, visibility.update_parts(record, entry))
