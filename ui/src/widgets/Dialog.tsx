import { Modal, type ModalProps } from "@mantine/core";
import { type KeyboardEvent, type ReactNode, useEffect, useState } from "react";
import classes from "./widgets.module.css";

/** A modal that is open for as long as it is mounted, and that can be opened over another. */
export function Dialog(props: Omit<ModalProps, "opened">) {
  const [opener] = useState(document.activeElement);
  useEffect(() => () => (opener instanceof HTMLElement ? opener.focus() : undefined), [opener]);

  // Mantine's own handling would close every open modal, and that even if Escape only meant to close a list.
  function onKeyDown({ key, target, currentTarget, defaultPrevented }: KeyboardEvent) {
    const isOwn = target instanceof Element && currentTarget.contains(target) && !target.matches("[data-expanded]");
    if (key === "Escape" && isOwn && !defaultPrevented) props.onClose();
  }

  return <Modal {...props} opened closeOnEscape={false} onKeyDown={onKeyDown} />;
}

/** A dialog's buttons, which stay in view when it scrolls. */
export function DialogFooter({ children }: { children: ReactNode }) {
  return <footer className={classes.dialogFooter}>{children}</footer>;
}
