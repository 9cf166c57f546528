import { useEffect, useState } from "preact/hooks";
import { gamePath, go } from "../../browser/router";
import { api } from "../../connection/api";
import type { Edition } from "../../gen/clueless/v1/edition_pb";
import { type ListedGame, Listing } from "../../gen/clueless/v1/service_pb";
import { Stage } from "../../gen/clueless/v1/table_pb";
import { listed } from "../../presenter/text";
import { Pending, useAnswer } from "../../widgets/answer";
import { Button } from "../../widgets/Button";
import { Choice } from "../../widgets/Choice";
import { joinOnArrival } from "../table/arrival";

const REFRESH_MS = 10_000;
const PAGE = 8;

const LISTS = [
  { value: Listing.MINE, label: "Mine", verb: "Resume", empty: "You have no game under way." },
  { value: Listing.OPEN, label: "Open", verb: "Join", empty: "Nobody is waiting for players." },
  {
    value: Listing.RUNNING,
    label: "Live",
    verb: "Watch",
    empty: "No public game is being played.",
  },
  { value: Listing.MINE_FINISHED, label: "Finished", verb: "Review", empty: "None yet." },
];

async function fetchPages(listing: Listing, pages: number) {
  const games: ListedGame[] = [];
  let pageToken = "";
  for (let page = 0; page < pages && (page === 0 || pageToken); page++) {
    const answer = await api.listGames({ listing, pageSize: PAGE, pageToken });
    games.push(...answer.games);
    pageToken = answer.nextPageToken;
  }
  return { listing, games, more: pageToken !== "" };
}

export function GameLists({ editions, playerId }: { editions: Edition[]; playerId: string }) {
  const [{ listing, pages }, setShown] = useState({ listing: Listing.MINE, pages: 1 });
  const [tick, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setTick(Date.now()), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  const answer = useAnswer(() => fetchPages(listing, pages), `${listing} ${pages} ${tick}`);
  const found = answer.value?.listing === listing ? answer.value : undefined;
  const list = LISTS.find((each) => each.value === listing);

  function open(code: string) {
    if (listing === Listing.OPEN) joinOnArrival(code);
    go(gamePath(code));
  }

  return (
    <section class="panel game-lists" aria-label="Games">
      <Choice
        legend="Games"
        options={LISTS}
        value={listing}
        onChange={(listing) => setShown({ listing, pages: 1 })}
      />
      {!found && <Pending problem={answer.problem} />}
      {found?.games.length === 0 && <p class="pending">{list?.empty}</p>}
      <ul class="rows">
        {found?.games.map((game) => {
          const { code = "", settings, members = [] } = game.table ?? {};
          const edition = editions.find((each) => each.id === settings?.edition);
          return (
            <li key={code}>
              <div>
                <strong>{listed(members.map((member) => member.name))}</strong>
                <span class="help">
                  {edition?.title ?? settings?.edition} · {code} · {standing(game, playerId)}
                  {settings?.rated && " · rated"}
                </span>
              </div>
              <Button onClick={() => open(code)}>
                {list?.verb}
                <span class="unseen"> {code}</span>
              </Button>
            </li>
          );
        })}
      </ul>
      {found?.more && (
        <Button kind="quiet" onClick={() => setShown({ listing, pages: pages + 1 })}>
          Show more
        </Button>
      )}
    </section>
  );
}

function standing({ table, turn, prompt, ending }: ListedGame, playerId: string) {
  const seat = table?.members.find((each) => each.playerId === playerId)?.character;
  if (table?.stage === Stage.LOBBY) return `${table.members.length} of ${table.capacity} seated`;
  if (ending) return ending.winner && ending.winner === seat ? <mark>you won</mark> : "over";
  if (table?.paused) return "paused";
  return prompt && prompt.seat === seat ? <mark>your turn</mark> : `turn ${turn}`;
}
