import { useState } from "preact/hooks";
import { api } from "../../connection/api";
import type { Member } from "../../gen/clueless/v1/table_pb";
import { TableCommand } from "../../gen/clueless/v1/view_pb";
import { allows } from "../../presenter/game";
import { badgesOf } from "../../presenter/members";
import { LEVELS } from "../../presenter/settings";
import { Button } from "../../widgets/Button";
import { Confirm } from "../../widgets/Confirm";
import { Pawn } from "../../widgets/Pawn";
import { useTable } from "../table/context";
import { PlayerDialog } from "../table/PlayerDialog";

/** Who has a seat, with the controls that add, remove and regroup them. */
export function Members() {
  const { game } = useTable();
  const { code, table } = game;
  return (
    <section class="panel stack members">
      <h2>
        Players{" "}
        <small>
          {table.members.length} of {table.capacity}
        </small>
      </h2>
      {(table.settings?.teams ? [1, 2] : [0]).map((team) => (
        <div key={team}>
          {team > 0 && (
            <div class="team-head">
              <h3>Team {team}</h3>
              {game.view.commands?.teams.includes(team) && (
                <Button onClick={() => api.pickTeam({ code, team })}>Join team {team}</Button>
              )}
            </div>
          )}
          <ul class="rows">
            {table.members
              .filter((member) => member.team === team)
              .map((member) => (
                <MemberRow key={member.playerId} member={member} />
              ))}
            {table.awaited.map((name, index) => (
              <li key={`${index} ${name}`}>
                <Pawn edition={game.edition} seat="" />
                <div>
                  <bdi>{name}</bdi> <span class="badge">awaited</span>
                </div>
              </li>
            ))}
          </ul>
        </div>
      ))}
      {allows(game, TableCommand.ADD_BOT) && (
        <fieldset class="choice">
          <legend>Add a bot</legend>
          <div class="add-bots">
            {LEVELS.map(({ value: level, label }) => (
              <Button key={level} icon="plus" onClick={() => api.addBot({ code, level })}>
                {label}
              </Button>
            ))}
          </div>
        </fieldset>
      )}
    </section>
  );
}

function MemberRow({ member }: { member: Member }) {
  const { game, words } = useTable();
  const [asking, setAsking] = useState(false);
  const [opened, setOpened] = useState(false);
  const { playerId, name, character } = member;
  const remove = () => api.removePlayer({ code: game.code, playerId });
  return (
    <li>
      <Pawn edition={game.edition} seat={character} />
      <div>
        <strong>
          <bdi>{name}</bdi>
        </strong>{" "}
        {badgesOf(member, game.table, words.playerId).map((badge) => (
          <span key={badge} class="badge">
            {badge}
          </span>
        ))}
        <span class="help">{character ? words.name(character) : "Any character"}</span>
      </div>
      {!member.bot && playerId !== words.playerId && (
        <Button
          kind="quiet"
          icon="more"
          label={`More about ${name}`}
          onClick={() => setOpened(true)}
        />
      )}
      {opened && <PlayerDialog player={member} onClose={() => setOpened(false)} />}
      {game.view.commands?.removable.includes(playerId) && (
        <Button
          kind="quiet"
          icon="close"
          label={`Remove ${name}`}
          onClick={() => (member.bot ? remove() : setAsking(true))}
        />
      )}
      {asking && (
        <Confirm
          title={`Remove ${name}?`}
          verb="Remove"
          onConfirm={remove}
          onClose={() => setAsking(false)}
        >
          <p>They will not be able to join this game again.</p>
        </Confirm>
      )}
    </li>
  );
}
