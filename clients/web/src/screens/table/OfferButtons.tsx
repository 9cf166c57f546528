import { useState } from "preact/hooks";
import { Button } from "../../widgets/Button";
import { Confirm } from "../../widgets/Confirm";
import type { Offer } from "./offers";

interface Props {
  offers: Offer[];
  kind?: "plain" | "primary";
  onDone?(): void;
}

export function OfferButtons({ offers, kind, onDone }: Props) {
  const [asking, setAsking] = useState<Offer>();
  const run = (offer: Offer) => offer.run().then(onDone);
  return (
    <>
      {offers.map((offer) => (
        <Button
          key={offer.label}
          kind={kind}
          class={offer.warning && "grave"}
          onClick={() => (offer.warning ? setAsking(offer) : run(offer))}
        >
          {offer.label}
        </Button>
      ))}
      {asking && (
        <Confirm
          title={`${asking.label}?`}
          verb={asking.label}
          onConfirm={() => run(asking)}
          onClose={() => setAsking(undefined)}
        >
          <p>{asking.warning}</p>
        </Confirm>
      )}
    </>
  );
}
