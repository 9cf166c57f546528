import { chime } from "../browser/chime";
import { endIdleTurns, soundOn, theme } from "../browser/preferences";
import { Choice } from "../widgets/Choice";
import { Switch } from "../widgets/Switch";

/** The choices that belong to this browser rather than to a game. */
export function Preferences() {
  return (
    <div class="stack">
      <Switch
        label="Sound on my turn"
        on={soundOn.value}
        onChange={(on) => {
          soundOn.set(on);
          chime();
        }}
      />
      <Switch
        label="End idle turns for me"
        help="In a hallway, with nothing left to decide. Nobody else is told."
        on={endIdleTurns.value}
        onChange={endIdleTurns.set}
      />
      <Choice
        legend="Colours"
        value={theme.value}
        onChange={theme.set}
        options={[
          { value: "auto", label: "Automatic" },
          { value: "light", label: "Light" },
          { value: "dark", label: "Dark" },
        ]}
      />
    </div>
  );
}
