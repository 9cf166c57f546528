import { useState } from "preact/hooks";
import { accounts } from "../../../connection/club";
import { type Person, Relation } from "../../../gen/clueless/v1/record_pb";
import { counted } from "../../../presenter/text";
import { Button } from "../../../widgets/Button";
import { Dialog } from "../../../widgets/Dialog";
import { Form, TextField } from "../../../widgets/Form";
import { tell } from "../../../widgets/Toasts";

const STATES: Record<Relation, string> = {
  [Relation.UNSPECIFIED]:
    "Muting hides a player's chat. Blocking also keeps you from being matched with them. They are not told.",
  [Relation.MUTED]: "Muted: you will not see what they say from now on.",
  [Relation.BLOCKED]:
    "Blocked: you will not see what they say from now on, and will not be matched with them.",
};

interface Props {
  person: Person;
  initial?: Relation;
  /** The game whose chat goes with a report. */
  code?: string;
}

/** Mutes, blocks or reports another player. */
export function PlayerActions({ person, initial = Relation.UNSPECIFIED, code = "" }: Props) {
  const [relation, setRelation] = useState(initial);
  const [reporting, setReporting] = useState(false);
  async function toggle(which: Relation) {
    const wanted = relation === which ? Relation.UNSPECIFIED : which;
    await accounts.setRelation({ player: person.id, relation: wanted });
    setRelation(wanted);
  }
  const blocked = relation === Relation.BLOCKED;
  return (
    <>
      <div class="button-row">
        <Button disabled={blocked} onClick={() => toggle(Relation.MUTED)}>
          {relation === Relation.MUTED ? "Unmute" : "Mute"}
        </Button>
        <Button onClick={() => toggle(Relation.BLOCKED)}>{blocked ? "Unblock" : "Block"}</Button>
        <Button class="grave" onClick={() => setReporting(true)}>
          Report
        </Button>
      </div>
      <p class="help" role="status">
        {STATES[relation]}
      </p>
      {reporting && <Report person={person} code={code} onClose={() => setReporting(false)} />}
    </>
  );
}

function Report({ person, code, onClose }: { person: Person; code: string; onClose(): void }) {
  const [reason, setReason] = useState("");
  async function send() {
    const { messages } = await accounts.report({ player: person.id, reason, code });
    tell(`Your report is sent${messages ? `, with ${counted(messages, "chat message")}` : ""}.`);
    onClose();
  }
  const help = code
    ? `The server's operator reads this, with the chat of game ${code}.`
    : "The server's operator reads this. To attach a game's chat, report them from that game.";
  return (
    <Dialog title={`Report ${person.name}`} onClose={onClose}>
      <Form verb="Send the report" onSubmit={send}>
        <TextField label="What did they do?" help={help} value={reason} onInput={setReason} />
      </Form>
    </Dialog>
  );
}
