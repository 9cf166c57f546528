import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { useState } from "preact/hooks";
import { type Edition, HouseRulesSchema } from "../../gen/clueless/v1/edition_pb";
import { Assist, type Settings, SettingsSchema } from "../../gen/clueless/v1/table_pb";
import { Button } from "../../widgets/Button";
import { Dialog } from "../../widgets/Dialog";
import { Switch } from "../../widgets/Switch";
import { AssistChoice, ClockSelect, DeckSwitch, PaceChoice } from "./fields";
import { HouseRules } from "./HouseRules";

interface Props {
  title: string;
  verb: string;
  editions: Edition[];
  initial: MessageInitShape<typeof SettingsSchema>;
  onSave(settings: Settings): Promise<unknown>;
  onClose(): void;
}

/** Every setting of a table, for a new one or for its lobby. */
export function SettingsDialog({ title, verb, editions, initial, onSave, onClose }: Props) {
  const [chosen, setChosen] = useState(() => create(SettingsSchema, initial));
  const change = (part: Partial<Settings>) => setChosen({ ...chosen, ...part });
  const edition = editions.find((each) => each.id === chosen.edition);
  const footer = (
    <Button kind="primary" onClick={() => onSave(chosen).then(onClose)}>
      {verb}
    </Button>
  );
  return (
    <Dialog title={title} onClose={onClose} footer={footer}>
      <label class="field">
        Mystery
        <select
          value={chosen.edition}
          onChange={(event) =>
            change({ edition: event.currentTarget.value, teams: false, houseRules: undefined })
          }
        >
          {editions.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </select>
      </label>
      {edition && (
        <HouseRules
          edition={edition}
          chosen={chosen.houseRules}
          onChange={(rules) => change({ houseRules: create(HouseRulesSchema, rules) })}
        />
      )}
      <ClockSelect
        offerUsual
        value={chosen.clockSeconds}
        onChange={(clockSeconds) => change({ clockSeconds })}
      />
      <AssistChoice
        value={chosen.assist || Assist.SEEN}
        onChange={(assist) => change({ assist })}
      />
      <PaceChoice
        value={chosen.botPauseMs ?? 1000}
        onChange={(botPauseMs) => change({ botPauseMs })}
      />
      <Switch
        label="Private"
        help="Only people with the link can find the game."
        on={chosen.private}
        onChange={(on) => change({ private: on })}
      />
      <Switch
        label="Spectators"
        help="They see the board, and nobody's cards."
        on={!chosen.noSpectators}
        onChange={(on) => change({ noSpectators: !on })}
      />
      {edition?.mechanisms?.teams && (
        <Switch
          label="Two teams"
          help="Teammates share a hand, a notepad and a chat."
          on={chosen.teams}
          onChange={(teams) => change({ teams })}
        />
      )}
      {edition && (
        <DeckSwitch
          edition={edition}
          noDeck={chosen.noDeck}
          onChange={(noDeck) => change({ noDeck })}
        />
      )}
    </Dialog>
  );
}
