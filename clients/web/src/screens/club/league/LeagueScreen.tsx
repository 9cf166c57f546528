import { useEffect, useState } from "preact/hooks";
import { go, leaguePath } from "../../../browser/router";
import { useTitle } from "../../../browser/title";
import type { Guest } from "../../../connection/guest";
import { Reason } from "../../../gen/clueless/v1/refusal_pb";
import { Pending } from "../../../widgets/answer";
import { Page } from "../../../widgets/Page";
import { Stopped } from "../../Stopped";
import { About } from "./About";
import { Attendance } from "./Attendance";
import { LeagueContext } from "./context";
import { useLeague } from "./followed";
import { LeagueMembers } from "./LeagueMembers";
import { Invite, Organiser } from "./Organiser";
import { Rounds } from "./Rounds";
import { Standings } from "./Standings";

interface Props {
  id: string;
  invitation: string;
  guest: Guest;
}

export function LeagueScreen({ id, invitation, guest }: Props) {
  const [season, setSeason] = useState(0);
  const { league, refused, change } = useLeague(id, { season, invitation });
  useTitle(league?.name ?? "");

  // A member who shares the page's address should not pass the invitation on unawares.
  const isMember = league?.members.some((each) => each.person?.id === guest.id);
  useEffect(() => {
    if (isMember && invitation && location.pathname.startsWith(leaguePath(id))) {
      go(leaguePath(id), { replace: true });
    }
  }, [isMember, invitation]);

  if (refused) {
    const stale = invitation && refused.reason === Reason.NO_SUCH_LEAGUE;
    const advice = stale ? " The invitation may have been replaced: ask for a new link." : "";
    return <Stopped why={refused.message + advice} />;
  }
  return (
    <Page
      title={league?.name ?? "League"}
      subtitle={league?.season?.name}
      back={{ to: "/leagues", label: "Your leagues" }}
      class={league?.season ? "club league" : "club narrow"}
    >
      {league ? (
        <LeagueContext.Provider value={{ league, guest, change }}>
          <div class="stack">
            <Attendance />
            <Organiser />
          </div>
          {league.season && (
            <div class="stack results">
              <Standings onSeason={setSeason} />
              <Rounds />
            </div>
          )}
          <div class="stack">
            <Invite />
            {league.season && <LeagueMembers />}
            <About />
          </div>
        </LeagueContext.Provider>
      ) : (
        <Pending />
      )}
    </Page>
  );
}
