import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Icon } from "./Icon";
import { Link } from "./Link";

interface Props {
  title: string;
  subtitle?: string;
  /** Where the arrow leads. */
  back?: { to: string; label: string };
  /** The controls at the right of the top bar. */
  tools?: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}

/** A screen with a top bar. Its heading takes the focus, so that a screen reader announces it. */
export function Page({ title, subtitle, back, tools, children, ...rest }: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus();
  }, []);
  return (
    <div class={`page ${rest.class ?? ""}`}>
      <header class="top-bar">
        <Link to={back?.to ?? "/"} class="button quiet icon-only" label={back?.label ?? "Home"}>
          <Icon name="back" />
        </Link>
        <h1 ref={heading} tabIndex={-1}>
          {title} {subtitle && <small>{subtitle}</small>}
        </h1>
        {tools}
      </header>
      <main>{children}</main>
    </div>
  );
}
