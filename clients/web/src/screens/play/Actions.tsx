import { useEffect, useState } from "preact/hooks";
import { endIdleTurns } from "../../browser/preferences";
import type { LegalActions } from "../../gen/clueless/v1/action_pb";
import { pauseMs, routineMove } from "../../presenter/routine";
import { capital, indefinite } from "../../presenter/text";
import { Button } from "../../widgets/Button";
import { attempt } from "../../widgets/Toasts";
import { useTable } from "../table/context";
import { LookChoices, SeatChoices, ShowChoices } from "./choices";
import { CardPicker, MovePicker, PowerDialog } from "./pickers";
import { AccusationPicker, SuggestionPicker } from "./TrioPicker";

interface Props {
  legal: LegalActions;
  /** Brings the board into sight. It is absent if the board is in sight already. */
  showBoard?: () => void;
}

/** A control for each legal action. The likeliest next step stands out. */
export function Actions({ legal, showBoard }: Props) {
  const { game, words, act } = useTable();
  const [dialog, setDialog] = useState<"move" | "suggest" | "accuse" | "name" | "power">();
  const onClose = () => setDialog(undefined);
  const plainly = (verb: "roll" | "draw" | "endTurn") => () =>
    act({ kind: { case: verb, value: {} } });
  const routine = routineMove(game);
  const byItself = endIdleTurns.value && !dialog ? routine : undefined;
  useEffect(() => {
    const timer = byItself && setTimeout(() => attempt(act(byItself)), pauseMs());
    return () => clearTimeout(timer);
  }, [!byItself]);
  const named = legal.move.filter((place) => !words.isSquare(place));
  // The only way off a starting square needs no list to choose from.
  const move = routine ? () => act(routine) : (showBoard ?? (() => setDialog("move")));
  const steps = [
    legal.suggest.length > 0 && { label: capital(words.suggest), run: () => setDialog("suggest") },
    legal.nameCard.length > 0 && { label: "Name a card", run: () => setDialog("name") },
    legal.draw && { label: `Draw ${indefinite(words.deckCard)}`, run: plainly("draw") },
    legal.roll && { label: "Roll", run: plainly("roll") },
    (showBoard ? legal.move : named).length > 0 && { label: "Move", run: move },
    legal.usePower && { label: "Power", run: () => setDialog("power"), rare: true },
    legal.endTurn && { label: "End turn", run: plainly("endTurn") },
  ].filter((step) => !!step);
  const likeliest = steps.find((step) => !("rare" in step));
  return (
    <>
      <ShowChoices cards={legal.show} />
      <SeatChoices seats={legal.pickSeat} />
      <LookChoices positions={legal.look} />
      {steps.map((step) => (
        <Button key={step.label} kind={step === likeliest ? "primary" : "plain"} onClick={step.run}>
          {step.label}
        </Button>
      ))}
      {legal.accuse && (
        <Button class="grave" onClick={() => setDialog("accuse")}>
          Accuse
        </Button>
      )}
      {dialog === "move" && (
        <MovePicker places={named} more={named.length < legal.move.length} onClose={onClose} />
      )}
      {dialog === "suggest" && <SuggestionPicker rooms={legal.suggest} onClose={onClose} />}
      {dialog === "accuse" && <AccusationPicker onClose={onClose} />}
      {dialog === "name" && <CardPicker cards={legal.nameCard} onClose={onClose} />}
      {dialog === "power" && <PowerDialog onClose={onClose} />}
    </>
  );
}
