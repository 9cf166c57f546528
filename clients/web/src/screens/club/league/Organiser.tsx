import { useState } from "preact/hooks";
import { go, leaguePath } from "../../../browser/router";
import { api } from "../../../connection/api";
import type { Edition } from "../../../gen/clueless/v1/edition_pb";
import { LeagueAction } from "../../../gen/clueless/v1/league_pb";
import { Button } from "../../../widgets/Button";
import { Dialog } from "../../../widgets/Dialog";
import { Form, TextField } from "../../../widgets/Form";
import { SharedLink } from "../../../widgets/SharedLink";
import { OfferButtons } from "../../table/OfferButtons";
import { useShownLeague } from "./context";
import { LeagueDialog } from "./LeagueDialog";

/** What the organiser does during a night of play. */
export function Organiser() {
  const { league, guest, allows, offer } = useShownLeague();
  if (league.organiser?.id !== guest.id) return null;
  const present = league.members.filter((each) => each.present).length;
  const warning = "Each table that is still waiting starts now, without whoever has not come.";
  return (
    <section class="panel stack organiser">
      <div>
        <h2>Organiser</h2>
        <p class="help" role="status">
          {present} of {league.members.length} checked in.{" "}
          {!allows(LeagueAction.SEAT_ROUND) &&
            "A new round needs three players, and every earlier table to have ended."}
        </p>
      </div>
      <OfferButtons offers={offer(LeagueAction.SEAT_ROUND, "Seat a round")} kind="primary" />
      <OfferButtons
        offers={[
          ...offer(LeagueAction.SEAT_LATECOMERS, "Seat the latecomers"),
          ...offer(LeagueAction.START_TABLES, "Stop waiting", { warning }),
        ]}
      />
    </section>
  );
}

export function Invite() {
  const { league, offer } = useShownLeague();
  if (!league.invitation) return null;
  const warning = "The old link stops working. Members stay.";
  return (
    <section class="panel stack">
      <h2>Invite members</h2>
      <SharedLink
        path={`${leaguePath(league.id)}/${league.invitation}`}
        label="Invitation link"
        help="Anyone who scans the picture or opens the link can join."
      />
      <OfferButtons offers={offer(LeagueAction.NEW_INVITATION, "Replace the link", { warning })} />
    </section>
  );
}

/** The buttons that change the league itself, or end the viewer's part in it. */
export function Management() {
  const { league, allows, offer, change } = useShownLeague();
  const [editions, setEditions] = useState<Edition[]>();
  const [naming, setNaming] = useState(false);
  const leaving = (action: LeagueAction, label: string, warning: string) =>
    offer(action, label, {
      warning,
      run: () => change(action).then(() => go("/leagues", { replace: true })),
    });
  return (
    <div class="menu">
      {allows(LeagueAction.CHANGE_SETTINGS) && (
        <Button
          icon="sliders"
          onClick={async () => setEditions((await api.listEditions({})).editions)}
        >
          Change the settings
        </Button>
      )}
      {allows(LeagueAction.NEW_SEASON) && (
        <Button onClick={() => setNaming(true)}>Begin a new season</Button>
      )}
      <OfferButtons
        offers={[
          ...leaving(
            LeagueAction.LEAVE,
            "Leave the league",
            "Your past results stay. To come back, you need the invitation.",
          ),
          ...leaving(
            LeagueAction.DELETE,
            "Delete the league",
            "Its seasons, standings and replays are deleted for everyone, for good.",
          ),
        ]}
      />
      {editions && (
        <LeagueDialog
          title="League settings"
          verb="Save"
          editions={editions}
          initial={league}
          onSave={(chosen) => change(LeagueAction.CHANGE_SETTINGS, chosen)}
          onClose={() => setEditions(undefined)}
        />
      )}
      {naming && <NewSeason onClose={() => setNaming(false)} />}
    </div>
  );
}

function NewSeason({ onClose }: { onClose(): void }) {
  const { league, change } = useShownLeague();
  const [name, setName] = useState(`Season ${league.seasons.length + 1}`);
  return (
    <Dialog title="Begin a new season" onClose={onClose}>
      <Form
        verb="Begin it"
        onSubmit={() => change(LeagueAction.NEW_SEASON, { name }).then(onClose)}
      >
        <p>This season's standings become final, and everyone is checked out.</p>
        <TextField label="The season's name" value={name} onInput={setName} />
      </Form>
    </Dialog>
  );
}
