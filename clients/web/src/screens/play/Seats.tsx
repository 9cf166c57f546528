import { useState } from "preact/hooks";
import { columns } from "../../browser/layout";
import type { Seat } from "../../gen/clueless/v1/position_pb";
import type { Member } from "../../gen/clueless/v1/table_pb";
import { absence, badgesOf } from "../../presenter/members";
import { counted } from "../../presenter/text";
import { Button } from "../../widgets/Button";
import { Dialog } from "../../widgets/Dialog";
import { Pawn } from "../../widgets/Pawn";
import { useTable } from "../table/context";
import { PlayerDialog } from "../table/PlayerDialog";
import "./seats.css";

/** The seats in turn order. Each opens what else is known about it. */
export function Seats() {
  const { game, words } = useTable();
  const { seats = [], turn, ending } = game.view.position ?? {};
  const [opened, setOpened] = useState("");
  const detail = seats.find((seat) => seat.character === opened);
  return (
    <>
      <ol class="seats" aria-label="Players, in turn order">
        {seats.map(({ character, out, handSize }) => {
          const active = character === (ending ? ending.winner : turn?.seat);
          const members = game.table.members.filter((each) => each.character === character);
          const absences = members.map((member) => absence(member, game.table, words.playerId));
          const state = out ? "out" : absences.every(Boolean) && absences[0];
          // A phone has no room for a bot's name, which its seat's dialog gives.
          const nameless = columns.value === 1 && members.every((member) => member.bot);
          const players = nameless ? "Bot" : words.players(character);
          return (
            <li key={character}>
              <button
                type="button"
                class={out ? "seat out" : "seat"}
                aria-current={active}
                onClick={() => setOpened(character)}
              >
                <Pawn edition={game.edition} seat={character} />
                <span class="seat-names">
                  <strong>{words.short(character)}</strong>
                  <span>
                    {state && <em>{state} · </em>}
                    <bdi>{character === words.seat ? "You" : players}</bdi>
                  </span>
                </span>
                <span class="seat-cards">{counted(handSize, "card")}</span>
              </button>
            </li>
          );
        })}
      </ol>
      {detail && <SeatDialog seat={detail} onClose={() => setOpened("")} />}
    </>
  );
}

function SeatDialog({ seat, onClose }: { seat: Seat; onClose(): void }) {
  const { game, words } = useTable();
  const { character, handSize, out, powerUsed } = seat;
  const power = words.power(character);
  const place = game.view.position?.tokens[character] ?? "";
  const members = game.table.members.filter((member) => member.character === character);
  const [opened, setOpened] = useState<Member>();
  if (opened) return <PlayerDialog player={opened} onClose={onClose} />;
  return (
    <Dialog title={words.name(character)} onClose={onClose}>
      {members.map((member) => (
        <p key={member.playerId}>
          Played by <bdi>{member.name}</bdi>{" "}
          {badgesOf(member, game.table, words.playerId).map((badge) => (
            <span key={badge} class="badge">
              {badge}
            </span>
          ))}
        </p>
      ))}
      <p>
        Holds {counted(handSize, "card")}, and is {words.at(place)}.{" "}
        {out && "This seat is out, but still shows cards."}
      </p>
      {power && (
        <p>
          <strong>{power.name}</strong>{" "}
          <span class="badge">{powerUsed ? "used" : "once a game"}</span>
          <br />
          {power.text} <em>{power.flavour}</em>
        </p>
      )}
      {members
        .filter((member) => !member.bot && member.playerId !== words.playerId)
        .map((member) => (
          <Button key={member.playerId} icon="person" onClick={() => setOpened(member)}>
            <span>
              More about <bdi>{member.name}</bdi>
            </span>
          </Button>
        ))}
    </Dialog>
  );
}
