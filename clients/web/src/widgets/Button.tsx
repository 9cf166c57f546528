import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Icon, type IconName } from "./Icon";
import { attempt } from "./Toasts";

interface Props {
  /** If this returns a promise, the button waits for it, and says so if it is refused. */
  onClick(): unknown;
  kind?: "plain" | "primary" | "danger" | "quiet";
  icon?: IconName;
  /** The name of a button that shows only an icon. */
  label?: string;
  class?: string;
  disabled?: boolean;
  children?: ComponentChildren;
}

export function Button({ onClick, kind = "plain", icon, label, children, ...rest }: Props) {
  const [busy, setBusy] = useState(false);
  async function press() {
    if (busy || rest.disabled) return;
    const work = onClick();
    if (!(work instanceof Promise)) return;
    setBusy(true);
    await attempt(work);
    setBusy(false);
  }
  // A button that is truly disabled would drop the keyboard's focus.
  return (
    <button
      type="button"
      class={`button ${kind} ${children ? "" : "icon-only"} ${rest.class ?? ""}`}
      aria-label={label}
      title={label}
      aria-disabled={busy || rest.disabled}
      onClick={press}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
