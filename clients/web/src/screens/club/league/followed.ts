import type { MessageInitShape } from "@bufbuild/protobuf";
import { useEffect, useRef, useState } from "preact/hooks";
import { gamePath, go } from "../../../browser/router";
import { markVisited, wasVisited } from "../../../browser/visited";
import { leagues } from "../../../connection/club";
import { type Refused, refusalIn } from "../../../connection/refused";
import { sleep } from "../../../connection/retries";
import type {
  ChangeLeagueRequestSchema,
  League,
  LeagueAction,
} from "../../../gen/clueless/v1/league_pb";
import { joinOnArrival } from "../../table/arrival";

// When a whole club checks in at once, one call brings several changes.
const BETWEEN_CALLS_MS = 400;

type Fields = Pick<
  MessageInitShape<typeof ChangeLeagueRequestSchema>,
  "playerId" | "code" | "name" | "settings"
>;
export type Change = (action: LeagueAction, fields?: Fields) => Promise<void>;

export function goToGame(code: string): void {
  markVisited(code);
  joinOnArrival(code);
  go(gamePath(code));
}

/** Keeps a league up to date, and takes the player to each of their games, once. */
export function useLeague(id: string, { season = 0, invitation = "" } = {}) {
  const [state, setState] = useState<{ league?: League; refused?: Refused }>({});
  const [changes, setChanges] = useState(0);
  const following = useRef<AbortController>(null);

  useEffect(() => {
    const stop = new AbortController();
    following.current = stop;
    const { signal } = stop;
    async function follow() {
      let afterRevision = 0n;
      while (!signal.aborted) {
        const pause = sleep(BETWEEN_CALLS_MS);
        try {
          const request = { league: id, season, invitation, afterRevision };
          const { league } = await leagues.getLeague(request, { signal });
          if (signal.aborted) return;
          afterRevision = league?.revision ?? 0n;
          setState({ league });
        } catch (error) {
          if (signal.aborted) return;
          const refused = refusalIn(error);
          setState(({ league }) => (league && refused.retryable ? { league } : { refused }));
          if (!refused.retryable) return;
        }
        await pause;
      }
    }
    void follow();
    return () => stop.abort();
  }, [id, season, invitation, changes]);

  const myGame = state.league?.myGame;
  useEffect(() => {
    if (myGame && !wasVisited(myGame)) goToGame(myGame);
  }, [myGame]);

  /** It stops following meanwhile, so that an older answer cannot replace the change's own. */
  const change: Change = async (action, fields) => {
    following.current?.abort();
    try {
      const { league } = await leagues.changeLeague({ league: id, invitation, action, ...fields });
      if (league && !season) setState({ league });
    } finally {
      setChanges((count) => count + 1);
    }
  };

  return { ...state, change };
}
