/** The tokens on the board, which travel when their places change. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { type Card, CardKind, type Edition } from "../../gen/clueless/v1/edition_pb";
import { TokenFace } from "../pieces/token";
import type { Company } from "./describe";
import type { Layout, Point } from "./layout";
import { type Spot, spotsOf, waypoints } from "./standing";

interface Props extends Company {
  edition: Edition;
  layout: Layout;
  scale: number;
}

export function Tokens(props: Props) {
  const spots = spotsOf(props.edition, props.layout, props.tokens, props.scale);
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
  const translation = ({ x, y }: Point) => `translate(${x * scale}px, ${y * scale}px)`;

  useLayoutEffect(() => {
    const before = previous.current;
    previous.current = { spot, layout, isActive };
    const still = before.spot.x === spot.x && before.spot.y === spot.y;
    if (still || before.layout !== layout || matchMedia("(prefers-reduced-motion: reduce)").matches)
      return;
    // A token that moves out of turn was summoned, so it goes straight there.
    const walks = (isActive || before.isActive) && before.spot.place !== spot.place;
    const points = [
      before.spot,
      ...(walks ? waypoints(layout, before.spot.place, spot.place) : []),
      spot,
    ];
    element.current?.animate(
      points.map((point) => ({ transform: translation(point) })),
      { duration: Math.min(1400, 300 + 90 * points.length), easing: "ease-in-out" },
    );
  });

  return (
    <div
      ref={element}
      class={`art-traveller${isActive ? " art-active" : ""}${card.id === me ? " art-me" : ""}`}
      data-token={card.id}
      data-at={spot.place}
      title={(card.kind === CardKind.SUSPECT && labelOf?.(card.id)) || card.name}
      style={{ transform: translation(spot), fontSize: `${spot.size * scale}px` }}
    >
      <TokenFace edition={edition} card={card} />
      {card.id === me && <span class="art-you">You</span>}
    </div>
  );
}
