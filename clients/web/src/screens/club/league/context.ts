import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Guest } from "../../../connection/guest";
import type { League, LeagueAction } from "../../../gen/clueless/v1/league_pb";
import type { Offer } from "../../table/offers";
import type { Change } from "./followed";

interface Shown {
  league: League;
  guest: Guest;
  change: Change;
}

export const LeagueContext = createContext<Shown | null>(null);

/** The league on the screen, for any component inside its LeagueScreen. */
export function useShownLeague() {
  const shown = useContext(LeagueContext);
  if (!shown) throw new Error("This component belongs inside a LeagueScreen.");
  const { league, guest, change } = shown;
  const allows = (action: LeagueAction) => league.allowed.includes(action);
  return {
    ...shown,
    allows,
    myMember: league.members.find((each) => each.person?.id === guest.id),
    /** Makes the offer of an action, or none if the server does not list it. */
    offer: (action: LeagueAction, label: string, more: Partial<Offer> = {}): Offer[] =>
      allows(action) ? [{ label, run: () => change(action), ...more }] : [],
  };
}
