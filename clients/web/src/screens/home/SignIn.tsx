import { useState } from "preact/hooks";
import { useTitle } from "../../browser/title";
import { api } from "../../connection/api";
import { refusedToken, savedGuest } from "../../connection/guest";
import { refusalIn } from "../../connection/refused";
import { Wording } from "../../presenter/wording";
import { useAnswer } from "../../widgets/answer";
import { Button } from "../../widgets/Button";
import { CardRow } from "../../widgets/Cards";
import { Rules } from "../Rules";
import { joinOnArrival } from "../table/arrival";
import { Masthead } from "./Masthead";

function offeredName(): string {
  return new URLSearchParams(location.hash.slice(1)).get("name") ?? savedGuest.value?.name ?? "";
}

/** Asks for a name. Whoever came by an invitation is then seated. */
export function SignIn({ code, join }: { code: string; join: boolean }) {
  useTitle(code && "You are invited");
  const info = useAnswer(() => api.getServerInfo({}));
  const edition = useAnswer(() => api.listEditions({})).value?.editions[0];
  const [name, setName] = useState(offeredName);
  const [password, setPassword] = useState("");
  const [problem, setProblem] = useState("");
  const [busy, setBusy] = useState(false);
  const [showRules, setShowRules] = useState(false);
  const invited = code && join;

  async function signIn(event: Event) {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    try {
      const { token, player } = await api.signIn({ name, password });
      if (invited) joinOnArrival(code);
      history.replaceState(null, "", location.pathname);
      savedGuest.set({ token, id: player?.id ?? "", name: player?.name ?? name });
    } catch (error) {
      setProblem(refusalIn(error).message);
      setBusy(false);
    }
  }

  const words = edition && new Wording(edition);
  return (
    <main class="sign-in">
      <div class="fan" aria-hidden="true">
        {words && (
          <CardRow
            cards={words.kinds.flatMap((k) => k.cards.slice(0, 1))}
            words={words}
            size="medium"
          />
        )}
      </div>
      <Masthead />
      <form class="panel stack" onSubmit={signIn}>
        <h2>{invited ? `You are invited to game ${code}` : "Welcome, detective"}</h2>
        {refusedToken.value && (
          <p class="problem">This server no longer knows you. Sign in again as a new guest.</p>
        )}
        <label class="field">
          Your name
          <input
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
            autocomplete="username"
            required
          />
        </label>
        {info.value?.needsPassword && (
          <label class="field">
            The server's password
            <input
              type="password"
              value={password}
              onInput={(event) => setPassword(event.currentTarget.value)}
              autocomplete="current-password"
              required
            />
          </label>
        )}
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        <button type="submit" class="button primary large" aria-disabled={busy}>
          {invited ? "Take a seat" : "Come in"}
        </button>
        <p class="help">There is no account. This browser remembers you and your games.</p>
      </form>
      <Button kind="quiet" icon="book" onClick={() => setShowRules(true)}>
        How to play
      </Button>
      {showRules && <Rules of={{ edition: "" }} onClose={() => setShowRules(false)} />}
    </main>
  );
}
