/** The tokens on the board, which travel when their places change. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { type Card, CardKind, type Edition } from "../../gen/clueless/v1/edition_pb";
import { TokenFace } from "../pieces/token";
import type { Company } from "./describe";
import type { Layout, Point } from "./layout";
import { type Spot, spotsOf, wayOut, waypoints } from "./standing";

interface Props extends Company {
  edition: Edition;
  layout: Layout;
  scale: number;
}

export function Tokens(props: Props) {
  const spots = spotsOf(props.edition, props.layout, props.tokens, props.scale, props.me);
  return (
    <div aria-hidden="true">
      {props.edition.cards.map((card) => {
        const spot = spots.get(card.id);
        return spot && <Traveller key={card.id} {...props} card={card} spot={spot} />;
      })}
    </div>
  );
}

function Traveller({
  edition,
  layout,
  scale,
  card,
  spot,
  me,
  active,
  labelOf,
}: Props & { card: Card; spot: Spot }) {
  const element = useRef<HTMLDivElement>(null);
  const isActive = card.id === active;
  const previous = useRef({ spot, layout, isActive });
  // Shares of the board, unlike pixels, stay right if the board is resized during a journey.
  const position = ({ x, y }: Point, on = layout) => ({
    left: `${(100 * x) / on.width}%`,
    top: `${(100 * y) / on.height}%`,
  });

  useLayoutEffect(() => {
    const before = previous.current;
    previous.current = { spot, layout, isActive };
    const moved = before.spot.place !== spot.place;
    const madeWay =
      before.layout === layout && (before.spot.x !== spot.x || before.spot.y !== spot.y);
    if (!(moved || madeWay) || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    // A token that moves out of turn was summoned, so it goes straight there.
    const walks = moved && (isActive || before.isActive);
    const points = [...(walks ? waypoints(layout, before.spot.place, spot.place) : []), spot];
    element.current?.animate(
      [position(before.spot, before.layout), ...points.map((point) => position(point))],
      { duration: Math.min(1400, 400 + 90 * points.length), easing: "ease-in-out" },
    );
  });

  // The marks on a token must not hide the way out of its starting square.
  const way = wayOut(layout, spot.place);
  return (
    <div
      ref={element}
      class={`art-traveller${isActive ? " art-active" : ""}${card.id === me ? " art-me" : ""}`}
      data-token={card.id}
      data-at={spot.place}
      title={(card.kind === CardKind.SUSPECT && labelOf?.(card.id)) || card.name}
      style={{ ...position(spot), fontSize: `${spot.size * scale}px` }}
    >
      <TokenFace edition={edition} card={card} />
      {isActive && !way && (
        <svg class="art-pointer" viewBox="0 0 12 9" aria-hidden="true">
          <path d="M1 1h10L6 8z" />
        </svg>
      )}
      {card.id === me && <span class={way === "down" ? "art-you art-above" : "art-you"}>You</span>}
    </div>
  );
}
