import { useState } from "preact/hooks";
import { gamePath, profilePath } from "../../browser/router";
import { useTitle } from "../../browser/title";
import { api } from "../../connection/api";
import type { Guest } from "../../connection/guest";
import { Listing } from "../../gen/clueless/v1/service_pb";
import { counted } from "../../presenter/text";
import { Pending, useAnswer } from "../../widgets/answer";
import { Button } from "../../widgets/Button";
import { Dialog } from "../../widgets/Dialog";
import { Link } from "../../widgets/Link";
import { Preferences } from "../Preferences";
import { ClubLinks } from "./ClubLinks";
import { GameLists } from "./GameLists";
import { JoinForm } from "./JoinForm";
import { Masthead } from "./Masthead";
import { NewGame } from "./NewGame";
import { Practice } from "./Practice";
import { notePlayer } from "./player";

/** These all come before anything is drawn, so that no button moves under a finger. */
async function fetchHome() {
  const [{ editions }, { games }, { player }] = await Promise.all([
    api.listEditions({}),
    api.listGames({ listing: Listing.MINE, pageSize: 1 }),
    api.getPlayer({}),
  ]);
  notePlayer(player);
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
            <ClubLinks guest={guest} />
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
  return (
    <Dialog title={guest.name} onClose={onClose}>
      <p>{player ? `${counted(player.games, "game")}, ${counted(player.wins, "win")}` : "…"}</p>
      <Preferences />
      <div class="menu">
        <Link to={profilePath(guest.id)} class="button">
          Your profile and history
        </Link>
        <Link to="/account" class="button">
          Account, devices and signing out
        </Link>
      </div>
      <p class="help">
        This page includes other people's software, under{" "}
        <a href="/licences.txt" target="_blank" rel="noopener">
          these licences
        </a>
        .
      </p>
    </Dialog>
  );
}
