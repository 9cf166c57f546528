import type { Edition } from "../../gen/clueless/v1/edition_pb";
import { type Chosen, houseRulesFor } from "../../presenter/house-rules";
import { Choice } from "../../widgets/Choice";
import "./house-rules.css";

interface Props {
  edition: Edition;
  chosen: Chosen | undefined;
  onChange(chosen: Chosen): void;
}

/** The rules that a host may change. Only those that differ from the edition's are kept. */
export function HouseRules({ edition, chosen = {}, onChange }: Props) {
  const rules = houseRulesFor(edition);
  const changed = rules.filter(({ field, usual }) => (chosen[field] ?? usual) !== usual);
  return (
    <details class="house-rules">
      <summary>
        House rules <span class="help">{changed.length || "none"}</span>
      </summary>
      <div class="stack">
        {rules.map(({ field, legend, usual, options }) => (
          <Choice
            key={field}
            legend={legend}
            options={options}
            value={chosen[field] ?? usual}
            onChange={(value) =>
              onChange({ ...chosen, [field]: value === usual ? undefined : value })
            }
          />
        ))}
      </div>
    </details>
  );
}
