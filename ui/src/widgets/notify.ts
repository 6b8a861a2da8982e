import { notifications } from "@mantine/notifications";
import type { ReactNode } from "react";

/** @param id a message is not shown again while one with its id still is */
export function notify(message: ReactNode, id?: string) {
  notifications.show({
    id,
    message,
    withBorder: true,
    autoClose: 5000,
    closeButtonProps: { "aria-label": "Dismiss" },
  });
}

export function notifyFailure(failure: unknown) {
  const message = failure instanceof Error ? failure.message : String(failure);
  notifications.show({
    id: message,
    message,
    color: "var(--bad)",
    withBorder: true,
    autoClose: 12_000,
    closeButtonProps: { "aria-label": "Dismiss" },
    styles: { description: { whiteSpace: "pre-wrap" } },
  });
}
