import { LeagueAction } from "../../../gen/clueless/v1/league_pb";
import { Button } from "../../../widgets/Button";
import { OfferButtons } from "../../table/OfferButtons";
import { ClaimButton } from "../account/passwords";
import { useShownLeague } from "./context";
import { goToGame } from "./followed";

/** The viewer's own part: joining, checking in and out, and the way to their game. */
export function Attendance() {
  const { league, guest, myMember, offer } = useShownLeague();
  const { headline, detail } = useStatus();
  const needsAccount = !myMember && league.settings?.game?.rated && !guest.account;
  return (
    <section class="panel stack attendance">
      <div role="status">
        <h2>{headline}</h2>
        <p class="help">{detail}</p>
      </div>
      {league.myGame && (
        <Button kind="primary" onClick={() => goToGame(league.myGame)}>
          Go to your game
        </Button>
      )}
      <OfferButtons
        kind={myMember?.present || league.organiser?.id === guest.id ? "plain" : "primary"}
        offers={[
          ...offer(LeagueAction.JOIN, "Join the league"),
          ...offer(LeagueAction.CHECK_IN, "Check in"),
          ...offer(LeagueAction.CHECK_OUT, "Check out"),
        ]}
      />
      {needsAccount && <ClaimButton guest={guest} />}
    </section>
  );
}

function useStatus() {
  const { league, guest, myMember, allows } = useShownLeague();
  if (league.myGame) {
    return { headline: "You have a table", detail: `Your game is ${league.myGame}.` };
  }
  if (myMember?.present) {
    const detail = "Keep this page open, and you will be taken to your game.";
    return { headline: "You are checked in", detail };
  }
  if (myMember) {
    const detail = "Check in to be seated in the next round.";
    return { headline: "You are not checked in", detail };
  }
  if (allows(LeagueAction.JOIN)) {
    const detail = `${league.organiser?.name} invites you to ${league.name}.`;
    return { headline: "You are invited", detail };
  }
  const detail =
    league.settings?.game?.rated && !guest.account
      ? "Its games are rated, so joining takes an account as well as an invitation."
      : "Joining takes the organiser's invitation, and a free place.";
  return { headline: "You are not a member", detail };
}
