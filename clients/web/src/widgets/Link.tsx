import type { ComponentChildren } from "preact";
import { go } from "../browser/router";

interface Props {
  to: string;
  class?: string;
  label?: string;
  children: ComponentChildren;
}

export function Link({ to, label, children, ...rest }: Props) {
  function follow(event: MouseEvent) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(to);
  }
  return (
    <a href={to} class={rest.class} aria-label={label} onClick={follow}>
      {children}
    </a>
  );
}
