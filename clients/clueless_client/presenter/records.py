"""Puts ratings, profiles and past results into words and columns."""

from collections.abc import Sequence

from clueless.v1 import record_pb2 as pb
from clueless_client.presenter.columns import columns
from clueless_client.presenter.rating_chart import rating_chart
from clueless_client.presenter.text import clean, counted, day, listed

FINISHES = {
    pb.FINISH_WON: "won",
    pb.FINISH_LOST: "lost",
    pb.FINISH_LEFT: "left",
    pb.FINISH_ABSENT: "absent",
}
_RELATIONS = {
    pb.RELATION_MUTED: "You have muted them.",
    pb.RELATION_BLOCKED: "You have blocked them.",
}


def score_in_words(games: int, wins: int) -> str:
    share = f" ({wins / games:.0%})" if games else ""
    return f"{counted(games, 'game')}, {counted(wins, 'win')}{share}"


def score_lines(profile: pb.Profile) -> list[str]:
    kinds = [("With people:", profile.with_people), ("With bots:", profile.with_bots)]
    kinds += [("Earlier, of either kind:", profile.earlier)] if profile.earlier.games else []
    rows = [(kind, score_in_words(score.games, score.wins)) for kind, score in kinds]
    return [f"  {line}" for line in columns(rows)]


def leaderboard_page(board: pb.GetLeaderboardResponse, title: str, page: int, me: str) -> str:
    if not board.players:
        return f"Nobody has a rating in {clean(title)} yet. Play for one: clueless quick --rated"
    rows: list[Sequence[object]] = [("Rank", "Player", "Rating ", "Games", "Wins")]
    for leader in board.leaders:
        rating, you = leader.rating, " (you)" if leader.person.id == me else ""
        value = f"{rating.value}{'?' if rating.provisional else ' '}"
        rows.append((rating.rank, leader.person.name + you, value, rating.games, rating.wins))
    players = counted(board.players, "rated player")
    lines = [f"{clean(title)}: {players}, page {page} of {board.pages}", ""]
    lines += columns(rows, right=(0, 2, 3, 4))
    notes = []
    if any(leader.rating.provisional for leader in board.leaders):
        notes.append("? marks a provisional rating, which rests on too few games to be trusted.")
    if board.HasField("mine") and all(leader.person.id != me for leader in board.leaders):
        notes.append(f"You: {_rating_in_words(board.mine)}.")
    if page < board.pages:
        notes.append(f"For more, add --page {page + 1}.")
    return "\n".join([*lines, "", *notes]).rstrip()


def profile_page(profile: pb.Profile, width: int, *, pictures: bool) -> str:
    person = profile.person
    kind = "an account" if person.account else "a guest"
    heading = f"{clean(person.name)}: {kind}, with the id {clean(person.id)}."
    lines = [f"{heading} {_RELATIONS.get(profile.relation, '')}".rstrip(), *score_lines(profile)]
    for rating in profile.ratings:
        lines += ["", f"Rating in {clean(rating.edition)}: {_rating_in_words(rating)}."]
        if len(values := [point.value for point in rating.chart]) > 1:
            first, last = rating.chart[0], rating.chart[-1]
            lines += [f"  {line}" for line in rating_chart(values, width - 2) if pictures]
            lines.append(
                f"  From {first.value} on {day(first.at_ms)} to {last.value} on {day(last.at_ms)}, "
                f"over {len(values)} games."
            )
    if not profile.ratings:
        lines += ["", "No rated games yet."]
    if profile.rivals:
        rows: list[Sequence[object]] = [("Against", "Games", "Won", "Lost")]
        rows += [(each.person.name, each.games, each.wins, each.losses) for each in profile.rivals]
        lines += ["", "Head to head", *(f"  {line}" for line in columns(rows, right=(1, 2, 3)))]
    return "\n".join(lines)


def history_page(history: pb.GetHistoryResponse) -> str:
    name = clean(history.person.name)
    if not history.results:
        return f"{name} has no results that you can see."
    rows: list[Sequence[object]] = [
        ("Ended", "Game", "Edition", "Kind", "Result", "Rating", "With")
    ]
    rows += [_result_row(result, history.person.id) for result in history.results]
    lines = [f"{name}'s results, the latest first", "", *columns(rows, right=(5,))]
    notes = []
    if not all(result.replayable for result in history.results):
        notes.append("* marks a game that `clueless replay` does not have.")
    if history.next_page_token:
        notes.append("For earlier ones, raise --limit.")
    return "\n".join([*lines, "", *notes]).rstrip()


def _rating_in_words(rating: pb.Rating) -> str:
    value = f"{rating.value} (provisional)" if rating.provisional else str(rating.value)
    return f"{value}, rank {rating.rank}, after {counted(rating.games, 'game')}"


def _result_row(result: pb.GameResult, player_id: str) -> Sequence[object]:
    finish = next((each.finish for each in result.placings if each.person.id == player_id), None)
    kinds = {"rated": result.rated, "league": result.league, "private": result.private}
    company = [each.person.name for each in result.placings if each.person.id != player_id]
    return (
        day(result.ended_ms),
        result.code + ("" if result.replayable else "*"),
        result.edition,
        ", ".join(kind for kind, holds in kinds.items() if holds) or "casual",
        "called off" if result.called_off else FINISHES.get(finish or pb.FINISH_UNSPECIFIED, ""),
        f"{result.rating_change:+}" if result.HasField("rating_change") else "",
        listed([*company, *([counted(result.bots, "bot")] if result.bots else [])]),
    )
