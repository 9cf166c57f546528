import { useTitle } from "../../../browser/title";
import { api } from "../../../connection/api";
import { records } from "../../../connection/club";
import type { Guest } from "../../../connection/guest";
import type { Edition } from "../../../gen/clueless/v1/edition_pb";
import type { Profile, Rating, Rival } from "../../../gen/clueless/v1/record_pb";
import { editionTitle, scoreText } from "../../../presenter/records";
import { Pending, useAnswer } from "../../../widgets/answer";
import { Link } from "../../../widgets/Link";
import { Page } from "../../../widgets/Page";
import { Stopped } from "../../Stopped";
import { PersonLink } from "../PersonLink";
import { History } from "./History";
import { PlayerActions } from "./PlayerActions";
import { RatingChart } from "./RatingChart";

export function ProfileScreen({ id, guest }: { id: string; guest: Guest }) {
  const { value, problem } = useAnswer(() =>
    Promise.all([records.getProfile({ player: id }), api.listEditions({})]),
  );
  const profile = value?.[0].profile;
  const editions = value?.[1].editions ?? [];
  const person = profile?.person;
  useTitle(person?.name ?? "");
  if (problem) return <Stopped why={problem} />;
  return (
    <Page title="Profile" class="club">
      {profile && person ? (
        <div class="club-columns">
          <div class="stack">
            <section class="panel stack">
              <h2>
                <bdi>{person.name}</bdi>{" "}
                <span class="badge">{person.account ? "account" : "guest"}</span>
              </h2>
              <Totals profile={profile} />
              {person.id !== guest.id && (
                <PlayerActions person={person} initial={profile.relation} />
              )}
            </section>
            {profile.ratings.map((rating) => (
              <RatingPanel key={rating.edition} rating={rating} editions={editions} />
            ))}
            {profile.rivals.length > 0 && <Rivals rivals={profile.rivals} me={guest.id} />}
          </div>
          <History player={person.id} editions={editions} />
        </div>
      ) : (
        <Pending />
      )}
    </Page>
  );
}

function Totals({ profile }: { profile: Profile }) {
  const totals = [
    { title: "Among people", score: profile.withPeople },
    { title: "With bots", score: profile.withBots },
    ...(profile.earlier?.games ? [{ title: "Earlier games", score: profile.earlier }] : []),
  ];
  return (
    <dl class="totals">
      {totals.map(({ title, score }) => (
        <div key={title}>
          <dt>{title}</dt>
          <dd>{scoreText(score ?? { games: 0, wins: 0 })}</dd>
        </div>
      ))}
    </dl>
  );
}

function RatingPanel({ rating, editions }: { rating: Rating; editions: Edition[] }) {
  const { edition, value, provisional, rank, chart } = rating;
  return (
    <section class="panel">
      <h2>{editionTitle(editions, edition)}</h2>
      <p class="rating">
        <span class="unseen">Rating </span>
        <strong>{value}</strong> {provisional && <span class="badge">provisional</span>}
      </p>
      <p class="help">
        {scoreText(rating)} ·{" "}
        <Link to={`/leaderboard?${new URLSearchParams({ edition })}`}>
          number {rank} on the leaderboard
        </Link>
      </p>
      <RatingChart points={chart} />
    </section>
  );
}

function Rivals({ rivals, me }: { rivals: Rival[]; me: string }) {
  return (
    <section class="panel">
      <h2 id="rivals">Head to head</h2>
      <table class="figures" aria-labelledby="rivals">
        <thead>
          <tr>
            <th scope="col" class="name">
              Against
            </th>
            <th scope="col">Games</th>
            <th scope="col">Won</th>
            <th scope="col">Lost</th>
          </tr>
        </thead>
        <tbody>
          {rivals.map(({ person, games, wins, losses }) => (
            <tr key={person?.id} aria-current={person?.id === me}>
              <th scope="row">
                <PersonLink person={person} />
              </th>
              <td>{games}</td>
              <td>{wins}</td>
              <td>{losses}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="help">A game that neither of the two won counts only under Games.</p>
    </section>
  );
}
