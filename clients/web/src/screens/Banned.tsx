import { useState } from "preact/hooks";
import { useTitle } from "../browser/title";
import { api } from "../connection/api";
import { ban, savedGuest } from "../connection/guest";
import { Button } from "../widgets/Button";
import { Confirm } from "../widgets/Confirm";
import { Masthead } from "./home/Masthead";

/** Stands in for every screen, so that nothing more is asked of the server. */
export function Banned({ why }: { why: string }) {
  useTitle("Banned");
  const [leaving, setLeaving] = useState(false);
  async function checkAgain() {
    await api.getPlayer({});
    ban.value = undefined;
  }
  return (
    <main class="sign-in">
      <Masthead />
      <div class="panel stack">
        <h2>You cannot play here</h2>
        <p class="problem" role="alert">
          {why}
        </p>
        <Button onClick={checkAgain}>Check again</Button>
        <Button kind="quiet" onClick={() => setLeaving(true)}>
          Sign out
        </Button>
      </div>
      {leaving && (
        <Confirm
          title="Sign out?"
          verb="Sign out"
          onConfirm={async () => savedGuest.set(null)}
          onClose={() => setLeaving(false)}
        >
          <p>If the ban is lifted, an account can log in again. A guest cannot.</p>
        </Confirm>
      )}
    </main>
  );
}
