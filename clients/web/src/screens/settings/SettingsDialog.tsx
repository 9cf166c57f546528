import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { useState } from "preact/hooks";
import type { Edition } from "../../gen/clueless/v1/edition_pb";
import { Assist, type Settings, SettingsSchema } from "../../gen/clueless/v1/table_pb";
import { Button } from "../../widgets/Button";
import { Dialog } from "../../widgets/Dialog";
import { Switch } from "../../widgets/Switch";
import { EditionFields } from "./EditionFields";
import {
  AssistChoice,
  ClockSelect,
  DeckSwitch,
  PaceChoice,
  RatedSwitch,
  SpectatorSwitch,
} from "./fields";

interface Props {
  title: string;
  verb: string;
  editions: Edition[];
  initial: MessageInitShape<typeof SettingsSchema>;
  /** Only a new table can be made rated. */
  offerRated?: boolean;
  onSave(settings: Settings): Promise<unknown>;
  onClose(): void;
}

/** Every setting of a table, for a new one or for its lobby. */
export function SettingsDialog(props: Props) {
  const { title, verb, editions, initial, offerRated, onSave, onClose } = props;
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
      <EditionFields editions={editions} chosen={chosen} onChange={change} />
      {offerRated && <RatedSwitch value={!!chosen.rated} onChange={(rated) => change({ rated })} />}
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
      <SpectatorSwitch
        value={!chosen.noSpectators}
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
