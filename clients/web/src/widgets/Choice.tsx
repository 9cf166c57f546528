import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

export interface Option<T> {
  value: T;
  label: ComponentChildren;
  disabled?: boolean;
}

interface Props<T> {
  legend: string;
  options: Option<T>[];
  value: T | undefined;
  onChange(value: T): void;
  /** The class that lays the options out. */
  look?: string;
  help?: string;
}

/** A group of radio buttons, drawn as segments, cards or tiles. */
export function Choice<T>({ legend, options, value, onChange, look, help }: Props<T>) {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend>{legend}</legend>
      <div class={look ?? "segments"}>
        {options.map((option) => (
          <label key={option.value} class="option">
            <input
              type="radio"
              name={name}
              checked={option.value === value}
              disabled={option.disabled}
              onChange={() => onChange(option.value)}
            />
            {option.label}
          </label>
        ))}
      </div>
      {help && <p class="help">{help}</p>}
    </fieldset>
  );
}
