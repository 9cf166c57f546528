import { useState } from "preact/hooks";
import { gamePath, leagueReplayPath } from "../../../browser/router";
import { LeagueAction, type LeagueTable, TableState } from "../../../gen/clueless/v1/league_pb";
import { Finish } from "../../../gen/clueless/v1/record_pb";
import { finishName } from "../../../presenter/records";
import { Button } from "../../../widgets/Button";
import { Confirm } from "../../../widgets/Confirm";
import { Link } from "../../../widgets/Link";
import { PersonLink } from "../PersonLink";
import { useShownLeague } from "./context";

const ROUNDS_AT_FIRST = 3;

const STATES: Record<TableState, string> = {
  [TableState.UNSPECIFIED]: "",
  [TableState.OPEN]: "under way",
  [TableState.FINISHED]: "finished",
  [TableState.VOID]: "void",
};

/** The season's rounds, the latest first. */
export function Rounds() {
  const rounds = useShownLeague().league.season?.rounds ?? [];
  const [all, setAll] = useState(false);
  const latestFirst = rounds.map(({ tables }, index) => ({ tables, number: index + 1 })).reverse();
  const shown = all ? latestFirst : latestFirst.slice(0, ROUNDS_AT_FIRST);
  return (
    <>
      {shown.map(({ tables, number }) => (
        <section key={number} class="panel" aria-label={`Round ${number}`}>
          <h2>Round {number}</h2>
          <ol class="league-tables">
            {tables.map((table, index) => (
              <TableCard key={`${index} ${table.code}`} table={table} number={index + 1} />
            ))}
          </ol>
        </section>
      ))}
      {shown.length < rounds.length && (
        <Button onClick={() => setAll(true)}>Show the earlier rounds</Button>
      )}
    </>
  );
}

function TableCard({ table, number }: { table: LeagueTable; number: number }) {
  const { league, change } = useShownLeague();
  const [voiding, setVoiding] = useState(false);
  const { code, state, seats, hasReplay } = table;
  return (
    <li>
      <h3>
        Table {number} <small>{code}</small>{" "}
        <span class={state === TableState.OPEN ? "badge good" : "badge"}>{STATES[state]}</span>
      </h3>
      <ol class="numbered-seats" aria-label="Players, in turn order">
        {seats.map(({ person, finish }) => (
          <li key={person?.id}>
            <PersonLink person={person} />{" "}
            {state !== TableState.VOID &&
              (finish === Finish.WON ? <mark>won</mark> : <small>{finishName(finish)}</small>)}
          </li>
        ))}
      </ol>
      <div class="button-row">
        {state === TableState.OPEN && code && code !== league.myGame && (
          <Link to={gamePath(code)} class="button" label={`Watch ${code}`}>
            Watch
          </Link>
        )}
        {hasReplay && (
          <Link to={leagueReplayPath(league.id, code)} class="button" label={`Replay ${code}`}>
            Replay
          </Link>
        )}
        {league.voidable.includes(code) && (
          <Button class="grave" onClick={() => setVoiding(true)}>
            Void<span class="unseen"> {code}</span>
          </Button>
        )}
      </div>
      {voiding && (
        <Confirm
          title={`Void game ${code}?`}
          verb="Void the game"
          onConfirm={() => change(LeagueAction.VOID_GAME, { code })}
          onClose={() => setVoiding(false)}
        >
          <p>
            It will count for nothing in this league, and that cannot be undone.{" "}
            {league.settings?.game?.rated
              ? "A rated game that has been dealt plays on, and still counts for ratings."
              : state === TableState.OPEN && "The game is called off."}
          </p>
        </Confirm>
      )}
    </li>
  );
}
