import { create } from "@bufbuild/protobuf";
import { useState } from "preact/hooks";
import type { Edition } from "../../../gen/clueless/v1/edition_pb";
import { type LeagueSettings, LeagueSettingsSchema } from "../../../gen/clueless/v1/league_pb";
import { Assist, type Settings, SettingsSchema } from "../../../gen/clueless/v1/table_pb";
import { duration } from "../../../presenter/text";
import { Choice } from "../../../widgets/Choice";
import { Dialog } from "../../../widgets/Dialog";
import { Form, TextField } from "../../../widgets/Form";
import { Switch } from "../../../widgets/Switch";
import { EditionFields } from "../../settings/EditionFields";
import {
  AssistChoice,
  ClockSelect,
  DeckSwitch,
  RatedSwitch,
  SpectatorSwitch,
} from "../../settings/fields";

const SIZES = [3, 4, 5, 6].map((value) => ({ value, label: value }));
const WAITS = [30, 60, 180, 300, 600, 3_600, 86_400, 259_200, 604_800];
const USUAL_SIZE = 4;
const USUAL_WAIT = 180;

interface Props {
  title: string;
  verb: string;
  editions: Edition[];
  initial: { name: string; settings?: LeagueSettings };
  onSave(chosen: { name: string; settings: LeagueSettings }): Promise<unknown>;
  onClose(): void;
}

/** The name and every setting of a league, new or old. */
export function LeagueDialog({ title, verb, editions, initial, onSave, onClose }: Props) {
  const [name, setName] = useState(initial.name);
  const [settings, setSettings] = useState(() => create(LeagueSettingsSchema, initial.settings));
  const game =
    settings.game ?? create(SettingsSchema, { edition: editions[0]?.id, assist: Assist.RECORD });
  const change = (part: Partial<LeagueSettings>) => setSettings({ ...settings, ...part });
  const changeGame = (part: Partial<Settings>) => change({ game: { ...game, ...part } });
  const edition = editions.find((each) => each.id === game.edition);
  const wait = settings.waitSeconds || USUAL_WAIT;
  const save = () => onSave({ name, settings: { ...settings, game } }).then(onClose);
  return (
    <Dialog title={title} onClose={onClose}>
      <Form verb={verb} onSubmit={save}>
        <TextField label="The league's name" value={name} onInput={setName} />
        <Choice
          legend="Players at a table"
          help="Tables come as near to this as the number present allows."
          options={SIZES}
          value={settings.tableSize || USUAL_SIZE}
          onChange={(tableSize) => change({ tableSize })}
        />
        <label class="field">
          A table waits for its players
          <select
            value={wait}
            onChange={(event) => change({ waitSeconds: Number(event.currentTarget.value) })}
          >
            {[...new Set([...WAITS, wait])]
              .sort((a, b) => a - b)
              .map((seconds) => (
                <option key={seconds} value={seconds}>
                  {duration(seconds)}
                </option>
              ))}
          </select>
        </label>
        <Switch
          label="Public"
          help="Anyone with its address can read it. Joining always takes an invitation."
          on={settings.public}
          onChange={(on) => change({ public: on })}
        />
        <RatedSwitch value={!!game.rated} onChange={(rated) => changeGame({ rated })} />
        <EditionFields editions={editions} chosen={game} onChange={changeGame} />
        <ClockSelect
          offerUsual
          value={game.clockSeconds}
          onChange={(clockSeconds) => changeGame({ clockSeconds })}
        />
        <AssistChoice
          value={game.assist || Assist.SEEN}
          onChange={(assist) => changeGame({ assist })}
        />
        <SpectatorSwitch
          value={!game.noSpectators}
          onChange={(on) => changeGame({ noSpectators: !on })}
        />
        {edition && (
          <DeckSwitch
            edition={edition}
            noDeck={game.noDeck}
            onChange={(noDeck) => changeGame({ noDeck })}
          />
        )}
      </Form>
    </Dialog>
  );
}
