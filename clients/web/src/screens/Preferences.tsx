import { chime } from "../browser/chime";
import { soundOn, theme } from "../browser/preferences";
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
