import { useState } from "preact/hooks";
import { gamePath } from "../../browser/router";
import { useTitle } from "../../browser/title";
import { api } from "../../connection/api";
import { type Guest, savedGuest } from "../../connection/guest";
import { Listing } from "../../gen/clueless/v1/service_pb";
import { counted } from "../../presenter/text";
import { Pending, useAnswer } from "../../widgets/answer";
import { Button } from "../../widgets/Button";
import { Confirm } from "../../widgets/Confirm";
import { Dialog } from "../../widgets/Dialog";
import { Link } from "../../widgets/Link";
import { Preferences } from "../Preferences";
import { GameLists } from "./GameLists";
import { JoinForm } from "./JoinForm";
import { Masthead } from "./Masthead";
import { NewGame } from "./NewGame";
import { Practice } from "./Practice";

/** Both come before anything is drawn, so that no button moves under a finger. */
async function fetchHome() {
  const [{ editions }, { games }] = await Promise.all([
    api.listEditions({}),
    api.listGames({ listing: Listing.MINE, pageSize: 1 }),
  ]);
  return { editions, latest: games[0]?.table?.code };
}

export function Home({ guest }: { guest: Guest }) {
  useTitle("");
  const { value, problem } = useAnswer(fetchHome);
  const [showProfile, setShowProfile] = useState(false);
  return (
    <main class="home">
      <Button kind="quiet" icon="sliders" class="profile" onClick={() => setShowProfile(true)}>
        <bdi>{guest.name}</bdi>
      </Button>
      <Masthead />
      {value?.latest && (
        <Link to={gamePath(value.latest)} class="button resume">
          Return to game {value.latest}
        </Link>
      )}
      {value ? (
        <div class="home-columns">
          <NewGame editions={value.editions} />
          <div class="stack">
            <JoinForm />
            <Practice />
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
      <p class="help">
        This page includes other people's software, under{" "}
        <a href="/licences.txt" target="_blank" rel="noopener">
          these licences
        </a>
        .
      </p>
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
