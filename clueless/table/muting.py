"""Leaves the chat of muted players out of what a viewer is sent."""

from collections.abc import Container, Iterable

from clueless.v1.service_pb2 import WatchResponse
from clueless.v1.view_pb2 import Desk, Update


def mute_updates(updates: Iterable[Update], muted: Container[str]) -> None:
    """An update stays even if it has no event left, so that the numbers have no gap."""
    for update in updates:
        for at in reversed(range(len(update.events))):
            if update.events[at].chat.player_id in muted:
                del update.events[at]


def mute_desk(desk: Desk, muted: Container[str]) -> None:
    for at in reversed(range(len(desk.team_chat))):
        if desk.team_chat[at].chat.player_id in muted:
            del desk.team_chat[at]


def muted_response(serialised: bytes, muted: Container[str]) -> bytes:
    response = WatchResponse.FromString(serialised)
    mute_updates([response.news.update, *response.news.backlog.updates], muted)
    mute_desk(response.news.desk, muted)
    return response.SerializeToString()
