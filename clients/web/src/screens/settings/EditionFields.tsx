import { create } from "@bufbuild/protobuf";
import { type Edition, HouseRulesSchema } from "../../gen/clueless/v1/edition_pb";
import type { Settings } from "../../gen/clueless/v1/table_pb";
import { HouseRules } from "./HouseRules";

interface Props {
  editions: Edition[];
  chosen: Settings;
  onChange(part: Partial<Settings>): void;
}

/** The edition, and the house rules that go with it. */
export function EditionFields({ editions, chosen, onChange }: Props) {
  const edition = editions.find((each) => each.id === chosen.edition);
  return (
    <>
      <label class="field">
        Mystery
        <select
          value={chosen.edition}
          onChange={(event) =>
            onChange({ edition: event.currentTarget.value, teams: false, houseRules: undefined })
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
          onChange={(rules) => onChange({ houseRules: create(HouseRulesSchema, rules) })}
        />
      )}
    </>
  );
}
