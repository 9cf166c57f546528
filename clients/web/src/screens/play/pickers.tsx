import { useState } from "preact/hooks";
import { capital } from "../../presenter/text";
import { Button } from "../../widgets/Button";
import { Dialog } from "../../widgets/Dialog";
import { useTable } from "../table/context";
import { CardChoice } from "./CardChoice";

/** The places in reach as a list, for whoever would rather not use the board. */
export function MovePicker(props: { places: string[]; more: boolean; onClose(): void }) {
  const { words, act, remark } = useTable();
  return (
    <Dialog title="Where to?" onClose={props.onClose}>
      <div class="menu">
        {props.places.map((place) => (
          <Button key={place} onClick={() => act({ kind: { case: "move", value: place } })}>
            {capital(words.place(place))}
            <span class="remark">{remark(place).text}</span>
          </Button>
        ))}
      </div>
      <p class="help">
        {props.more ? "The squares in reach" : "These places"} are lit on the board, where you can
        choose one too.
      </p>
    </Dialog>
  );
}

export function CardPicker({ cards, onClose }: { cards: string[]; onClose(): void }) {
  const { words, act } = useTable();
  const [card, setCard] = useState("");
  const footer = (
    <>
      <p>Whoever holds it shows it to everyone.</p>
      <Button
        kind="primary"
        disabled={!card}
        onClick={() => act({ kind: { case: "nameCard", value: card } })}
      >
        Name it
      </Button>
    </>
  );
  return (
    <Dialog title="Name a card" onClose={onClose} footer={footer} wide>
      {words.kinds.map((kind) => (
        <CardChoice
          key={kind.field}
          legend={kind.title}
          cards={kind.cards.filter((each) => cards.includes(each))}
          value={card}
          onChange={setCard}
        />
      ))}
    </Dialog>
  );
}

export function PowerDialog({ onClose }: { onClose(): void }) {
  const { words, act } = useTable();
  const power = words.power(words.seat);
  const footer = (
    <>
      <p>You can use it once a game.</p>
      <Button kind="primary" onClick={() => act({ kind: { case: "usePower", value: {} } })}>
        Use it
      </Button>
    </>
  );
  return (
    <Dialog title={power?.name ?? "Your power"} onClose={onClose} footer={footer}>
      <p>{power?.text}</p>
      {power?.flavour && <p class="story">{power.flavour}</p>}
    </Dialog>
  );
}
