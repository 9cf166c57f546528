import type { Edition } from "../../gen/clueless/v1/edition_pb";
import type { Assist } from "../../gen/clueless/v1/table_pb";
import { ASSISTS, clockName } from "../../presenter/settings";
import { capital } from "../../presenter/text";
import { Wording } from "../../presenter/wording";
import { Choice } from "../../widgets/Choice";
import { Switch } from "../../widgets/Switch";

interface Field<T> {
  value: T;
  onChange(value: T): void;
}

export function AssistChoice({ value, onChange }: Field<Assist>) {
  const help = ASSISTS.find((each) => each.value === value)?.help;
  return (
    <Choice legend="Notepad" options={ASSISTS} value={value} onChange={onChange} help={help} />
  );
}

const PACES = [
  { value: 2000, label: "Slow" },
  { value: 1000, label: "Normal" },
  { value: 400, label: "Quick" },
  { value: 0, label: "Instant" },
];

export function PaceChoice({ value, onChange }: Field<number>) {
  return <Choice legend="Bots' pace" options={PACES} value={value} onChange={onChange} />;
}

const CLOCKS = [0, 30, 60, 90, 180, 300, 600, 3_600, 43_200, 86_400, 259_200, 604_800];

/** An undefined value leaves the clock to the server, which only a lobby can do. */
export function ClockSelect(props: Field<number | undefined> & { offerUsual?: boolean }) {
  const { value, onChange, offerUsual } = props;
  const clocks = [...new Set([...CLOCKS, value ?? 0])].sort((a, b) => a - b);
  return (
    <label class="field">
      Turn clock
      <select
        value={value ?? ""}
        onChange={({ currentTarget }) =>
          onChange(currentTarget.value ? Number(currentTarget.value) : undefined)
        }
      >
        {offerUsual && <option value="">{clockName(undefined)}</option>}
        {clocks.map((seconds) => (
          <option key={seconds} value={seconds}>
            {clockName(seconds)}
          </option>
        ))}
      </select>
      {value === undefined && (
        <span class="help">Three minutes a turn, or none if you play alone.</span>
      )}
    </label>
  );
}

export function RatedSwitch({ value, onChange }: Field<boolean>) {
  const help = "For accounts, with a clock and no bots. Leaving loses.";
  return <Switch label="Rated" help={help} on={value} onChange={onChange} />;
}

export function SpectatorSwitch({ value, onChange }: Field<boolean>) {
  const help = "They see the board, and nobody's cards.";
  return <Switch label="Spectators" help={help} on={value} onChange={onChange} />;
}

export function DeckSwitch(props: {
  edition: Edition;
  noDeck: boolean;
  onChange(noDeck: boolean): void;
}) {
  if (!props.edition.deck.length) return null;
  return (
    <Switch
      label={`${capital(new Wording(props.edition).deckCard)}s`}
      help="Marked squares let you draw from a deck of surprises."
      on={!props.noDeck}
      onChange={(on) => props.onChange(!on)}
    />
  );
}
