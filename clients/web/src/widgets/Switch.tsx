interface Props {
  label: string;
  help?: string;
  on: boolean;
  onChange(on: boolean): void;
}

export function Switch({ label, help, on, onChange }: Props) {
  return (
    <label class="switch">
      <span>
        {label}
        {help && <span class="help">{help}</span>}
      </span>
      <input type="checkbox" checked={on} onChange={() => onChange(!on)} />
    </label>
  );
}
