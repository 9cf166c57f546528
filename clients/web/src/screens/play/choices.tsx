import { CardBack, CardFace } from "../../art";
import { listed } from "../../presenter/text";
import { Button } from "../../widgets/Button";
import { Pawn } from "../../widgets/Pawn";
import { useTable } from "../table/context";

/** The cards that may be shown, each with who has seen it before. */
export function ShowChoices({ cards }: { cards: string[] }) {
  const { game, followed, words, act } = useTable();
  const rows = followed.notepad.sheet.value?.rows;
  return (
    <>
      {cards.map((card) => {
        const seenBy = rows?.find((row) => row.card === card)?.shownTo ?? [];
        return (
          <Button
            key={card}
            class="card-button"
            onClick={() => act({ kind: { case: "show", value: card } })}
          >
            <span class="verb">Show </span>
            <CardFace edition={game.edition} card={card} size="small" />
            {seenBy.length > 0 && (
              <span class="remark">seen by {listed(seenBy.map((seat) => words.short(seat)))}</span>
            )}
          </Button>
        );
      })}
    </>
  );
}

export function SeatChoices({ seats }: { seats: string[] }) {
  const { game, words, act } = useTable();
  return (
    <>
      {seats.map((seat) => (
        <Button key={seat} onClick={() => act({ kind: { case: "pickSeat", value: seat } })}>
          <span class="unseen">Pick </span>
          <Pawn edition={game.edition} seat={seat} />
          {words.short(seat)}
        </Button>
      ))}
    </>
  );
}

export function LookChoices({ positions }: { positions: number[] }) {
  const { game, act } = useTable();
  const me = game.view.position?.seats.find((seat) => seat.character === game.view.seat);
  return (
    <>
      {positions.map((position) => (
        <Button
          key={position}
          class="card-button"
          onClick={() => act({ kind: { case: "look", value: position } })}
        >
          <span aria-hidden="true">
            <CardBack size="small" />
          </span>
          <span class="remark">
            <span class="unseen">Look at card </span>
            {position}
            {me?.lookedAt.includes(position) && " · seen"}
          </span>
        </Button>
      ))}
    </>
  );
}
