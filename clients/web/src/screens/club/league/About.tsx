import { api } from "../../../connection/api";
import { describeHouseRules } from "../../../presenter/house-rules";
import { ASSISTS, clockName } from "../../../presenter/settings";
import { duration } from "../../../presenter/text";
import { useAnswer } from "../../../widgets/answer";
import { PersonLink } from "../PersonLink";
import { useShownLeague } from "./context";
import { Management } from "./Organiser";

/** Who runs the league, and what they chose. */
export function About() {
  const { organiser, settings } = useShownLeague().league;
  const editions = useAnswer(() => api.listEditions({})).value?.editions;
  const game = settings?.game;
  const edition = editions?.find((each) => each.id === game?.edition);
  const assist = ASSISTS.find((each) => each.value === game?.assist);
  const phrases = [
    edition?.title,
    game?.rated && "Rated",
    settings?.public ? "Public" : "Private",
    `Tables of ${settings?.tableSize}`,
    `Tables wait ${duration(settings?.waitSeconds ?? 0)}`,
    clockName(game?.clockSeconds),
    assist && `Notepad: ${assist.label.toLowerCase()}`,
    game?.noSpectators && "No spectators",
    ...(edition ? describeHouseRules(edition, game?.houseRules) : []),
  ].filter((phrase) => typeof phrase === "string");
  return (
    <section class="panel stack">
      <h2>The league</h2>
      <p>
        Organised by <PersonLink person={organiser} />
      </p>
      <ul class="badges" aria-label="Settings">
        {phrases.map((phrase) => (
          <li key={phrase} class="badge">
            {phrase}
          </li>
        ))}
      </ul>
      <Management />
    </section>
  );
}
