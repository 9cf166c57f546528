import { useEffect, useState } from "preact/hooks";
import { gamePath, go } from "../../browser/router";
import { api } from "../../connection/api";
import { type Refused, refusalIn } from "../../connection/refused";
import { newRequestId } from "../../connection/retries";
import type { Edition } from "../../gen/clueless/v1/edition_pb";
import { Reason } from "../../gen/clueless/v1/refusal_pb";
import { Button } from "../../widgets/Button";
import { Dialog } from "../../widgets/Dialog";
import { Link } from "../../widgets/Link";
import { joinOnArrival } from "../table/arrival";

async function findGame(edition: string, signal: AbortSignal): Promise<string> {
  const request = { edition, rated: true, requestId: newRequestId() };
  for (;;) {
    const { code } = await api.quickMatch(request, { signal });
    if (code) return code;
  }
}

/** Looks for a rated game for as long as it is open. */
export function RatedMatch({ edition, onClose }: { edition: Edition; onClose(): void }) {
  const [refused, setRefused] = useState<Refused>();
  useEffect(() => {
    const closed = new AbortController();
    findGame(edition.id, closed.signal).then(
      (code) => {
        if (closed.signal.aborted) return;
        joinOnArrival(code);
        go(gamePath(code));
      },
      (error) => setRefused(refusalIn(error)),
    );
    return () => closed.abort();
  }, [edition.id]);
  const footer = (
    <>
      <Button onClick={onClose}>{refused ? "Go back" : "Stop looking"}</Button>
      {refused?.reason === Reason.NEEDS_ACCOUNT && (
        <Link to="/account" class="button primary">
          Claim your name
        </Link>
      )}
    </>
  );
  return (
    <Dialog title="Rated match" onClose={onClose} footer={footer} insistent>
      <p class={refused ? "problem" : "pending"} role="status">
        {refused?.message ?? `Looking for players of ${edition.title} near your rating…`}
      </p>
      {!refused && (
        <p class="help">
          Keep this page open until others come. There are no bots. Leaving a rated game loses it.
        </p>
      )}
    </Dialog>
  );
}
