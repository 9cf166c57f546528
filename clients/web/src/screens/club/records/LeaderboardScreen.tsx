import { useState } from "preact/hooks";
import { lastEdition } from "../../../browser/preferences";
import { go, profilePath } from "../../../browser/router";
import { useTitle } from "../../../browser/title";
import { api } from "../../../connection/api";
import { records } from "../../../connection/club";
import type { Guest } from "../../../connection/guest";
import type { Edition } from "../../../gen/clueless/v1/edition_pb";
import type { Leader } from "../../../gen/clueless/v1/record_pb";
import { counted } from "../../../presenter/text";
import { Pending, useAnswer } from "../../../widgets/answer";
import { Button } from "../../../widgets/Button";
import { Form, TextField } from "../../../widgets/Form";
import { Page } from "../../../widgets/Page";
import { PersonLink } from "../PersonLink";

const PAGE_SIZE = 20;
const LAST_PAGE = 1_000_000;

export function LeaderboardScreen({ guest }: { guest: Guest }) {
  useTitle("Leaderboard");
  const { value, problem } = useAnswer(() => api.listEditions({}));
  return (
    <Page title="Leaderboard" class="club narrow">
      {value ? (
        <Leaderboard editions={value.editions} guest={guest} />
      ) : (
        <Pending problem={problem} />
      )}
      {value && <FindPlayer />}
    </Page>
  );
}

/** The address keeps the edition and the page, so that going back from a profile finds them. */
function usePlace(editions: Edition[]) {
  const [place, setPlace] = useState(() => {
    const query = new URLSearchParams(location.search);
    const usual = editions.find((each) => each.id === lastEdition.value) ?? editions[0];
    const page = Math.min(LAST_PAGE, Math.max(1, Math.trunc(Number(query.get("page"))) || 1));
    return { edition: query.get("edition") ?? usual?.id ?? "", page };
  });
  function show(edition: string, page: number) {
    history.replaceState(null, "", `?${new URLSearchParams({ edition, page: String(page) })}`);
    setPlace({ edition, page });
  }
  return { ...place, show };
}

function Leaderboard({ editions, guest }: { editions: Edition[]; guest: Guest }) {
  const { edition, page, show } = usePlace(editions);
  const { value: board, problem } = useAnswer(
    () => records.getLeaderboard({ edition, page, pageSize: PAGE_SIZE }),
    `${edition} ${page}`,
  );
  const myPage = board?.mine && Math.ceil(board.mine.rank / PAGE_SIZE);
  return (
    <section class="panel stack" aria-label="Ratings">
      <label class="field">
        Mystery
        <select value={edition} onChange={(event) => show(event.currentTarget.value, 1)}>
          {editions.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </select>
      </label>
      {!board && <Pending problem={problem} />}
      {board?.mine && (
        <div class="highlight">
          <p>
            You are <strong>number {board.mine.rank}</strong> of {board.players}, with a
            {board.mine.provisional && " provisional"} rating of <strong>{board.mine.value}</strong>
            .
          </p>
          {!!myPage && myPage !== page && (
            <Button onClick={() => show(edition, myPage)}>Find me</Button>
          )}
        </div>
      )}
      {board?.players === 0 && <p class="pending">Nobody has played a rated game of this yet.</p>}
      {!!board?.leaders.length && <Leaders leaders={board.leaders} me={guest.id} />}
      {board && board.players > 0 && (board.pages > 1 || page > 1) && (
        <nav class="pager" aria-label="Pages">
          <Button
            icon="back"
            label="Previous page"
            disabled={page <= 1}
            onClick={() => show(edition, Math.min(page - 1, board.pages))}
          />
          <p role="status">
            Page {page} of {board.pages}
            <span class="help">{counted(board.players, "player")}</span>
          </p>
          <Button
            icon="next"
            label="Next page"
            disabled={page >= board.pages}
            onClick={() => show(edition, page + 1)}
          />
        </nav>
      )}
      {board && !board.mine && (
        <p class="help">
          {guest.account ? "Play" : "Claim your name and play"} a rated game to get a rating.
        </p>
      )}
    </section>
  );
}

function Leaders({ leaders, me }: { leaders: Leader[]; me: string }) {
  return (
    <>
      <table class="figures">
        <caption class="unseen">Rated players, the best first</caption>
        <thead>
          <tr>
            <th scope="col">Rank</th>
            <th scope="col" class="name">
              Player
            </th>
            <th scope="col">Rating</th>
            <th scope="col">Games</th>
            <th scope="col">Wins</th>
          </tr>
        </thead>
        <tbody>
          {leaders.map(({ person, rating }) => (
            <tr key={person?.id} aria-current={person?.id === me}>
              <td>{rating?.rank}</td>
              <th scope="row">
                <PersonLink person={person} />
              </th>
              <td>
                <strong>{rating?.value}</strong>
                <span class="provisional" aria-hidden="true">
                  {rating?.provisional && "?"}
                </span>
                {rating?.provisional && <span class="unseen"> provisional</span>}
              </td>
              <td>{rating?.games}</td>
              <td>{rating?.wins}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {leaders.some(({ rating }) => rating?.provisional) && (
        <p class="help">A rating with ? is provisional: it rests on too few games to be trusted.</p>
      )}
    </>
  );
}

function FindPlayer() {
  const [player, setPlayer] = useState("");
  async function find() {
    const { profile } = await records.getProfile({ player: player.trim() });
    go(profilePath(profile?.person?.id ?? ""));
  }
  return (
    <section class="panel" aria-label="Find a player">
      <Form verb="Open their profile" look="plain" onSubmit={find}>
        <TextField label="Find an account by name" value={player} onInput={setPlayer} />
      </Form>
    </section>
  );
}
