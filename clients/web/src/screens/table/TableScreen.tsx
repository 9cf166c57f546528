import { useEffect, useState } from "preact/hooks";
import { markVisited } from "../../browser/visited";
import type { Guest } from "../../connection/guest";
import { Stage } from "../../gen/clueless/v1/table_pb";
import { FollowedGame } from "../../presenter/followed";
import { Pending } from "../../widgets/answer";
import { Page } from "../../widgets/Page";
import { Lobby } from "../lobby/Lobby";
import { PlayScreen } from "../play/PlayScreen";
import { Stopped } from "../Stopped";
import { Announcer } from "./Announcer";
import { arrive } from "./arrival";
import { TableContext } from "./context";
import { NextRound } from "./league";
import "./table.css";

/** Follows one game, and shows the screen for the stage that it has reached. */
export function TableScreen({ code, guest }: { code: string; guest: Guest }) {
  const followed = useFollowed(code, guest);
  const game = followed?.game.value;
  const league = game?.table.league;
  useEffect(() => {
    if (league) markVisited(code);
  }, [league]);
  if (followed?.failure.value) return <Stopped why={followed.failure.value.message} />;
  if (game?.table.stage === Stage.CLOSED) {
    return (
      <Stopped why="The lobby closed without a game.">
        {league && <NextRound id={league} after={code} />}
      </Stopped>
    );
  }
  return (
    <>
      {followed && game ? (
        <TableContext.Provider value={{ game, followed }}>
          {game.view.position ? <PlayScreen /> : <Lobby />}
          <Announcer />
        </TableContext.Provider>
      ) : (
        <Page title={`Game ${code}`}>
          <Pending />
        </Page>
      )}
      <div role="status">{followed?.offline.value && <Offline />}</div>
    </>
  );
}

const LONG_OUTAGE_MS = 10_000;

function Offline() {
  const [long, setLong] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLong(true), LONG_OUTAGE_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <p class="banner">
      Connection lost. Reconnecting…
      {long && <span>If the game is on a friend's computer, ask them to open it again.</span>}
    </p>
  );
}

function useFollowed(code: string, guest: Guest): FollowedGame | undefined {
  const [followed, setFollowed] = useState<FollowedGame>();
  useEffect(() => {
    const gone = new AbortController();
    const { signal } = gone;
    void arrive(code).then(() => {
      if (signal.aborted) return;
      const game = new FollowedGame(code, guest);
      signal.addEventListener("abort", () => game.close());
      document.addEventListener("visibilitychange", () => game.wake(), { signal });
      addEventListener("online", () => game.wake(), { signal });
      setFollowed(game);
    });
    return () => gone.abort();
  }, [code, guest.token]);
  return followed;
}
