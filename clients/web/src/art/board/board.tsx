/** The board: it fits itself to its container, zooms where squares are small, and stacks its layers. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Edition } from "../../gen/clueless/v1/edition_pb";
import { freeCorner } from "./corner";
import { type Company, describe } from "./describe";
import { CELL, isRoom, layOut, middle, type Size } from "./layout";
import { Nameplates } from "./nameplates";
import { inReadingOrder } from "./picking";
import { Plan } from "./plan";
import { ReachButtons, ReachLights } from "./reach";
import { spotsOf } from "./standing";
import { Tokens } from "./tokens";

export interface BoardProps extends Company {
  edition: Edition;
  /** The ids of the places that can be picked. */
  reach?: readonly string[] | undefined;
  onPick?: ((place: string) => void) | undefined;
}

/** Widths of a cell in pixels: where zoom is offered, where it is automatic, and once zoomed. */
const SMALL_CELL = 24;
const TINY_CELL = 14;
const ZOOMED_CELL = 36;

function useSize() {
  const ref = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const { width = 0, height = 0 } = entry?.contentRect ?? {};
      if (width && height) setSize({ width, height });
    });
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return [ref, size] as const;
}

/** It fills its container, or takes the board's own shape if the container has no height. */
export function Board({ edition, reach = [], onPick, ...company }: BoardProps) {
  const [frame, size] = useSize();
  const natural = useMemo(() => layOut(edition), [edition]);
  const aspect = size && size.width / size.height;
  const layout = useMemo(() => layOut(edition, aspect), [edition, aspect]);
  const fitted = size ? Math.min(size.width / layout.width, size.height / layout.height) : 0;
  const areas = inReadingOrder(reach.flatMap((id) => layout.areas.get(id) ?? []));
  const picking = areas.length > 0;

  // A choice to see the whole board lasts for one move, so that the next reach is zoomed again.
  const [chosenZoom, setChosenZoom] = useState<boolean>();
  useLayoutEffect(() => setChosenZoom((chosen) => chosen || undefined), [picking]);
  const canZoom = fitted > 0 && fitted * CELL < (layout.steps ? TINY_CELL : SMALL_CELL);
  // A room is large enough to tap, and zooming in could put it out of sight.
  const needsZoom = picking && fitted * CELL < TINY_CELL && !areas.some(isRoom);
  const zoomed = canZoom && (chosenZoom ?? needsZoom);
  const scale = zoomed ? ZOOMED_CELL / CELL : fitted;

  const scroller = useRef<HTMLDivElement>(null);
  const focus =
    layout.areas.get(company.tokens[company.me || company.active || ""] ?? "") ?? areas[0];
  useLayoutEffect(() => {
    if (!zoomed || !focus || !size) return;
    const { x, y } = middle(focus.inner);
    scroller.current?.scrollTo(x * scale - size.width / 2, y * scale - size.height / 2);
  }, [zoomed, picking, focus?.place.id]);

  const pick = (place: string) => {
    // The button is about to go, and the keyboard's focus would fall back to the top of the page.
    scroller.current?.focus({ preventScroll: true });
    onPick?.(place);
  };

  // The corner is chosen for the whole board, so that zooming does not move the button.
  const spots = () => [...spotsOf(edition, layout, company.tokens, fitted, company.me).values()];
  const corner = canZoom && size && freeCorner(layout, size, spots(), areas);

  const layer = { edition, layout, scale };
  return (
    <div
      ref={frame}
      class="art-board"
      style={{ aspectRatio: `${natural.width} / ${natural.height}` }}
    >
      <section
        ref={scroller}
        class={zoomed ? "art-window art-zoomed" : "art-window"}
        aria-label="Board"
        tabIndex={zoomed && !picking ? 0 : -1}
      >
        {scale > 0 && (
          <div
            class="art-stage"
            style={{ width: `${layout.width * scale}px`, height: `${layout.height * scale}px` }}
          >
            <Plan {...layer} />
            {picking && <ReachLights layout={layout} areas={areas} />}
            <Nameplates {...layer} reach={reach} />
            <Tokens {...layer} {...company} />
            {picking && <ReachButtons layout={layout} areas={areas} scale={scale} onPick={pick} />}
          </div>
        )}
        <ul class="art-spoken" aria-label="Where everyone is">
          {describe(edition, company).map((sentence) => (
            <li key={sentence}>{sentence}</li>
          ))}
        </ul>
      </section>
      {corner && (
        <button
          type="button"
          class="art-zoom"
          data-corner={corner}
          aria-label={zoomed ? "See the whole board" : "Zoom in"}
          title={zoomed ? "See the whole board" : "Zoom in"}
          onClick={() => setChosenZoom(!zoomed)}
        >
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <circle cx="10" cy="10" r="7" />
            <path d={`M15 15l6 6M7 10h6${zoomed ? "" : "M10 7v6"}`} />
          </svg>
        </button>
      )}
    </div>
  );
}
