import { download } from "../../../browser/download";
import { leagues } from "../../../connection/club";
import { Button } from "../../../widgets/Button";
import { PersonLink } from "../PersonLink";
import { useShownLeague } from "./context";

// Without this mark, Excel does not read the names as UTF-8.
const BYTE_ORDER_MARK = "\ufeff";

const COLUMNS = [
  { field: "points", short: "Pts", name: "Points" },
  { field: "wins", short: "Won", name: "Wins" },
  { field: "opponentsPoints", short: "Opp", name: "Opponents' points" },
  { field: "games", short: "Pld", name: "Games played" },
  { field: "missed", short: "Miss", name: "Games missed" },
] as const;

/** `onSeason` gets a past season's number, or 0 for whichever is current. */
export function Standings({ onSeason }: { onSeason(season: number): void }) {
  const { league, guest } = useShownLeague();
  const { seasons, standings } = league;
  const season = league.season?.number ?? 0;

  async function saveCsv() {
    const { csv } = await leagues.exportStandings({ league: league.id, season });
    download(`standings-season-${season}.csv`, "text/csv", BYTE_ORDER_MARK + csv);
  }

  return (
    <section class="panel stack">
      <h2 id="standings">Standings</h2>
      {seasons.length > 1 && (
        <label class="field">
          Season
          <select
            value={season === seasons.length ? 0 : season}
            onChange={(event) => onSeason(Number(event.currentTarget.value))}
          >
            {seasons.map((name, index) => (
              <option key={`${index} ${name}`} value={(index + 1) % seasons.length}>
                {name}
              </option>
            ))}
          </select>
        </label>
      )}
      {standings.length === 0 ? (
        <p class="pending">Nobody has joined yet.</p>
      ) : (
        <table class="figures" aria-labelledby="standings">
          <thead>
            <tr>
              <Heading short="#" name="Rank" />
              <th scope="col" class="name">
                Player
              </th>
              {COLUMNS.map(({ field, short, name }) => (
                <Heading key={field} short={short} name={name} />
              ))}
            </tr>
          </thead>
          <tbody>
            {standings.map((line) => (
              <tr key={line.person?.id} aria-current={line.person?.id === guest.id}>
                <td>{line.rank}</td>
                <th scope="row">
                  <PersonLink person={line.person} />
                </th>
                {COLUMNS.map(({ field }) => (
                  <td key={field}>
                    {field === "points" ? <strong>{line[field]}</strong> : line[field]}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <p class="help">
        {league.scoring} Opp is opponents' points, Pld is games played, and Miss is games missed.
      </p>
      <Button icon="download" onClick={saveCsv}>
        Download as CSV
      </Button>
    </section>
  );
}

function Heading({ short, name }: { short: string; name: string }) {
  return (
    <th scope="col" title={name}>
      <span aria-hidden="true">{short}</span>
      <span class="unseen">{name}</span>
    </th>
  );
}
