import { useState } from "preact/hooks";
import { go, leaguePath } from "../../../browser/router";
import { useTitle } from "../../../browser/title";
import { api } from "../../../connection/api";
import { leagues } from "../../../connection/club";
import type { Guest } from "../../../connection/guest";
import type { Edition } from "../../../gen/clueless/v1/edition_pb";
import { counted } from "../../../presenter/text";
import { Pending, useAnswer } from "../../../widgets/answer";
import { Button } from "../../../widgets/Button";
import { Icon } from "../../../widgets/Icon";
import { Link } from "../../../widgets/Link";
import { Page } from "../../../widgets/Page";
import { ClaimButton } from "../account/passwords";
import { LeagueDialog } from "./LeagueDialog";

export function LeaguesScreen({ guest }: { guest: Guest }) {
  useTitle("Leagues");
  const { value, problem } = useAnswer(() => leagues.listLeagues({}));
  return (
    <Page title="Leagues" class="club narrow">
      <section class="panel">
        <h2>Your leagues</h2>
        {!value && <Pending problem={problem} />}
        {value?.leagues.length === 0 && (
          <p class="pending">You are in no league. To join one, open its organiser's link.</p>
        )}
        <div class="menu">
          {value?.leagues.map(({ id, name, members, organising }) => (
            <Link key={id} to={leaguePath(id)} class="button way">
              <Icon name="cup" />
              <span>
                <bdi>{name}</bdi>{" "}
                <small>
                  {counted(members, "member")}
                  {organising && " · you organise it"}
                </small>
              </span>
            </Link>
          ))}
        </div>
      </section>
      {value && <NewLeague guest={guest} />}
    </Page>
  );
}

function NewLeague({ guest }: { guest: Guest }) {
  const [editions, setEditions] = useState<Edition[]>();
  return (
    <section class="panel stack">
      <h2>Run your own</h2>
      <p>
        Invite people by link, and seat those who are present at tables, round after round. You need
        not play yourself. {!guest.account && "An organiser needs an account."}
      </p>
      {!guest.account && <ClaimButton guest={guest} />}
      <Button
        kind={guest.account ? "primary" : "plain"}
        icon="plus"
        onClick={async () => setEditions((await api.listEditions({})).editions)}
      >
        New league
      </Button>
      {editions && (
        <LeagueDialog
          title="New league"
          verb="Create the league"
          editions={editions}
          initial={{ name: "" }}
          onSave={async (chosen) =>
            go(leaguePath((await leagues.createLeague(chosen)).league?.id ?? ""))
          }
          onClose={() => setEditions(undefined)}
        />
      )}
    </section>
  );
}
