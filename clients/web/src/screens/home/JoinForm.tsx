import { useState } from "preact/hooks";
import { gamePath, go } from "../../browser/router";
import { leaguePathIn } from "../../presenter/routes";
import { codeIn } from "../../presenter/text";
import { joinOnArrival } from "../table/arrival";

export function JoinForm() {
  const [typed, setTyped] = useState("");
  function join(event: Event) {
    event.preventDefault();
    const code = codeIn(typed);
    const league = leaguePathIn(typed);
    if (league) {
      go(league);
    } else if (code) {
      joinOnArrival(code);
      go(gamePath(code));
    }
  }
  return (
    <form class="panel" onSubmit={join}>
      <h2>Have an invitation?</h2>
      <div class="entry">
        <input
          aria-label="Game code or link"
          placeholder="Game code or link"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
          autocapitalize="characters"
          autocomplete="off"
          spellcheck={false}
          required
        />
        <button type="submit" class="button">
          Join
        </button>
      </div>
    </form>
  );
}
