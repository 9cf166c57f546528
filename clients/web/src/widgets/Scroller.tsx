import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface Props {
  label: string;
  /** It starts at the end, and stays there as it grows, unless the reader has scrolled back. */
  followEnd?: boolean;
  children: ComponentChildren;
}

/** A region that scrolls by itself, and that the keyboard can scroll too. */
export function Scroller({ label, followEnd, children }: Props) {
  const region = useRef<HTMLElement>(null);
  useEffect(() => {
    const element = region.current;
    if (!element?.firstElementChild || !followEnd) return undefined;
    let atEnd = true;
    element.onscroll = () => {
      atEnd = element.scrollHeight - element.scrollTop - element.clientHeight < 80;
    };
    const observer = new ResizeObserver(() => atEnd && element.scrollTo(0, element.scrollHeight));
    observer.observe(element);
    observer.observe(element.firstElementChild);
    return () => observer.disconnect();
  }, [followEnd]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: The arrow keys scroll only what has the focus.
    <section class="scroller" aria-label={label} tabIndex={0} ref={region}>
      <div>{children}</div>
    </section>
  );
}
