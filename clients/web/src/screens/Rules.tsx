import { api } from "../connection/api";
import { Pending, useAnswer } from "../widgets/answer";
import { Dialog } from "../widgets/Dialog";
import { Scroller } from "../widgets/Scroller";

interface Props {
  /** An edition's id, or a game's code. */
  of: { edition: string } | { code: string };
  onClose(): void;
}

export function Rules({ of, onClose }: Props) {
  const { value, problem } = useAnswer(() => api.getRules(of));
  return (
    <Dialog title="How to play" onClose={onClose} wide>
      <Scroller label="The rules">
        {value?.sections.map(({ heading, paragraphs }) => (
          <div key={heading} class="prose">
            <h3>{heading}</h3>
            {paragraphs.map((paragraph) => (
              <p key={paragraph}>{paragraph}</p>
            ))}
          </div>
        )) ?? <Pending problem={problem} />}
      </Scroller>
    </Dialog>
  );
}
