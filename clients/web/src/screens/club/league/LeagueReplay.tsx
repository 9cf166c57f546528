import { leaguePath } from "../../../browser/router";
import { leagues } from "../../../connection/club";
import { ReplayScreen } from "../../ending/ReplayScreen";
import { useLeague } from "./followed";

export function LeagueReplay({ id, code }: { id: string; code: string }) {
  // Someone who watches a replay between rounds must not miss their next game.
  useLeague(id);
  const back = { to: leaguePath(id), label: "Back to the league" };
  const load = () => leagues.getLeagueReplay({ league: id, code });
  return <ReplayScreen code={code} back={back} load={load} />;
}
