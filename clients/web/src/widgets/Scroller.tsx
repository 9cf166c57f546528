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
    let top = 0;
    element.onscroll = () => {
      // More may have arrived since a scroll to the end, so only scrolling up leaves the end.
      const near = element.scrollHeight - element.scrollTop - element.clientHeight < 40;
      atEnd = near || (atEnd && element.scrollTop >= top);
      top = element.scrollTop;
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
