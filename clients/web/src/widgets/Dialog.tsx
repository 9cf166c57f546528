import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button";
import { Toasts } from "./Toasts";

interface Props {
  title: string;
  onClose(): void;
  /** Buttons that stay in sight while the body scrolls. */
  footer?: ComponentChildren;
  wide?: boolean;
  /** A tap outside does not close it, because the player may have been aiming at the board. */
  insistent?: boolean;
  children?: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, onClose, footer, wide, insistent, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // The heading takes the focus, so that a key that is already on its way presses nothing.
    heading.current?.focus();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={wide ? "dialog wide" : "dialog"}
      aria-labelledby={id}
      closedby={insistent ? "closerequest" : "any"}
      onClose={() => dialog.current?.isConnected && onClose()}
    >
      <div class="dialog-head">
        <h2 id={id} ref={heading} tabIndex={-1}>
          {title}
        </h2>
        {!insistent && <Button kind="quiet" icon="close" label="Close" onClick={onClose} />}
      </div>
      <div class="dialog-body">{children}</div>
      {footer && <div class="dialog-foot">{footer}</div>}
      <Toasts />
    </dialog>
  );
}
