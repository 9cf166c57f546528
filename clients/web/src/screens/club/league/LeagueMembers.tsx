import { useState } from "preact/hooks";
import { LeagueAction } from "../../../gen/clueless/v1/league_pb";
import type { Person } from "../../../gen/clueless/v1/record_pb";
import { Button } from "../../../widgets/Button";
import { Dialog } from "../../../widgets/Dialog";
import { OfferButtons } from "../../table/OfferButtons";
import { PersonLink } from "../PersonLink";
import { useShownLeague } from "./context";

export function LeagueMembers() {
  const { members } = useShownLeague().league;
  return (
    <section class="panel league-members" aria-label="Members">
      <h2>
        Members <small>{members.length}</small>
      </h2>
      <ul class="rows">
        {members.map(
          ({ person, present }) =>
            person && <Row key={person.id} person={person} present={present} />,
        )}
      </ul>
    </section>
  );
}

function Row({ person, present }: { person: Person; present: boolean }) {
  const { league, guest, allows, offer, change } = useShownLeague();
  const [opened, setOpened] = useState(false);
  const close = () => setOpened(false);
  const target = { playerId: person.id };
  const mark = present ? LeagueAction.MARK_ABSENT : LeagueAction.MARK_PRESENT;
  const aboutThem = (action: LeagueAction, label: string, warning: string) =>
    offer(action, label, { warning, run: () => change(action, target) });
  const offers = [
    ...aboutThem(
      LeagueAction.HAND_OVER,
      "Hand the league over",
      `Only ${person.name} can hand it back.`,
    ),
    ...aboutThem(
      LeagueAction.REMOVE_MEMBER,
      "Remove from the league",
      `${person.name} cannot come back by the present link. Their past results stay.`,
    ),
  ];
  const other = person.id !== guest.id;
  return (
    <li>
      <div>
        <PersonLink person={person} />{" "}
        {person.id === league.organiser?.id && <span class="badge">organiser</span>}
        {present && <span class="badge good">checked in</span>}
      </div>
      {other && allows(mark) && (
        <Button onClick={() => change(mark, target)}>
          {present ? "Check out" : "Check in"}
          <span class="unseen"> {person.name}</span>
        </Button>
      )}
      {other && offers.length > 0 && (
        <Button
          kind="quiet"
          icon="more"
          label={`More about ${person.name}`}
          onClick={() => setOpened(true)}
        />
      )}
      {opened && (
        <Dialog title={person.name} onClose={close}>
          <OfferButtons offers={offers} onDone={close} />
        </Dialog>
      )}
    </li>
  );
}
