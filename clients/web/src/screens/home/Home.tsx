import { useState } from "preact/hooks";
import { useTitle } from "../../browser/title";
import { api } from "../../connection/api";
import { type Guest, savedGuest } from "../../connection/guest";
import { counted } from "../../presenter/text";
import { Pending, useAnswer } from "../../widgets/answer";
import { Button } from "../../widgets/Button";
import { Confirm } from "../../widgets/Confirm";
import { Dialog } from "../../widgets/Dialog";
import { Preferences } from "../Preferences";
import { GameLists } from "./GameLists";
import { JoinForm } from "./JoinForm";
import { Masthead } from "./Masthead";
import { NewGame } from "./NewGame";

export function Home({ guest }: { guest: Guest }) {
  useTitle("");
  const { value, problem } = useAnswer(() => api.listEditions({}));
  const [showProfile, setShowProfile] = useState(false);
  return (
    <main class="home">
      <Button kind="quiet" icon="sliders" class="profile" onClick={() => setShowProfile(true)}>
        <bdi>{guest.name}</bdi>
      </Button>
      <Masthead />
      {value ? (
        <div class="home-columns">
          <NewGame editions={value.editions} />
          <div class="stack">
            <JoinForm />
            <GameLists editions={value.editions} playerId={guest.id} />
          </div>
        </div>
      ) : (
        <Pending problem={problem} />
      )}
      {showProfile && <Profile guest={guest} onClose={() => setShowProfile(false)} />}
    </main>
  );
}

function Profile({ guest, onClose }: { guest: Guest; onClose(): void }) {
  const player = useAnswer(() => api.getPlayer({})).value?.player;
  const [leaving, setLeaving] = useState(false);
  return (
    <Dialog title={guest.name} onClose={onClose}>
      <p>{player ? `${counted(player.games, "game")}, ${counted(player.wins, "win")}` : "…"}</p>
      <Preferences />
      <Button onClick={() => setLeaving(true)}>Sign out</Button>
      {leaving && (
        <Confirm
          title="Sign out?"
          verb="Sign out for good"
          onConfirm={async () => savedGuest.set(null)}
          onClose={() => setLeaving(false)}
        >
          <p>A guest cannot sign in again, so you will lose your seats and your record.</p>
        </Confirm>
      )}
    </Dialog>
  );
}
