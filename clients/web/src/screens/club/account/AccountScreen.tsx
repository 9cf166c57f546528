import { useState } from "preact/hooks";
import { profilePath } from "../../../browser/router";
import { useTitle } from "../../../browser/title";
import { accounts } from "../../../connection/club";
import type { Guest } from "../../../connection/guest";
import type { Account } from "../../../gen/clueless/v1/account_pb";
import { Relation } from "../../../gen/clueless/v1/record_pb";
import { Pending, useAnswer } from "../../../widgets/answer";
import { Button } from "../../../widgets/Button";
import { Link } from "../../../widgets/Link";
import { Page } from "../../../widgets/Page";
import { notePlayer } from "../../home/player";
import { PersonLink } from "../PersonLink";
import { Devices } from "./Devices";
import { OwnData } from "./OwnData";
import { ChangePasswordForm, ClaimForm } from "./passwords";

async function fetchAccount() {
  const { account } = await accounts.getAccount({});
  notePlayer(account?.player);
  return account;
}

export function AccountScreen({ guest }: { guest: Guest }) {
  useTitle("Your account");
  const [changes, setChanges] = useState(0);
  const { value: account, problem } = useAnswer(fetchAccount, changes);
  const onChange = () => setChanges((count) => count + 1);
  return (
    <Page title="Your account" class="club">
      {account ? (
        <div class="club-columns">
          <div class="stack">
            <section class="panel stack">
              <h2>
                <bdi>{guest.name}</bdi>{" "}
                <span class="badge">{guest.account ? "account" : "guest"}</span>
              </h2>
              <Link to={profilePath(guest.id)} class="button">
                Your profile and history
              </Link>
            </section>
            <section class="panel stack">
              <h2>{guest.account ? "Password" : "Claim your name"}</h2>
              {guest.account ? <ChangePasswordForm guest={guest} /> : <ClaimForm guest={guest} />}
            </section>
          </div>
          <div class="stack">
            <Devices devices={account.devices} guest={guest} onChange={onChange} />
            <Relations account={account} onChange={onChange} />
            <OwnData guest={guest} />
          </div>
        </div>
      ) : (
        <Pending problem={problem} />
      )}
    </Page>
  );
}

function Relations({ account, onChange }: { account: Account; onChange(): void }) {
  const rows = [
    ...account.muted.map((person) => ({ person, state: "muted", verb: "Unmute" })),
    ...account.blocked.map((person) => ({ person, state: "blocked", verb: "Unblock" })),
  ];
  const undo = (player: string) =>
    accounts.setRelation({ player, relation: Relation.UNSPECIFIED }).then(onChange);
  return (
    <section class="panel">
      <h2>Muted and blocked</h2>
      {rows.length === 0 && (
        <p class="help">
          Nobody. To mute or block a player, choose them at a table or open their profile.
        </p>
      )}
      <ul class="rows">
        {rows.map(({ person, state, verb }) => (
          <li key={person.id}>
            <div>
              <PersonLink person={person} /> <span class="badge">{state}</span>
            </div>
            <Button onClick={() => undo(person.id)}>
              {verb}
              <span class="unseen"> {person.name}</span>
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}
