import { notifications } from "@mantine/notifications";
import type { ReactNode } from "react";

export function notify(message: ReactNode) {
  notifications.show({ message, withBorder: true, autoClose: 5000, closeButtonProps: { "aria-label": "Dismiss" } });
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
