import { Button, Group, Modal, Stack } from "@mantine/core";
import { type ReactNode, type SubmitEvent, useState } from "react";
import { Notice } from "./Notice";

interface Props {
  title: string;
  /** The verb on its button. */
  action: string;
  disabled?: boolean;
  danger?: boolean;
  size?: number;
  /** If this fails, the dialog stays open and says why. */
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

export function FormDialog({ title, action, disabled, danger, size = 440, onSubmit, onClose, children }: Props) {
  const [isBusy, setBusy] = useState(false);
  const [failure, setFailure] = useState<Error>();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    event.stopPropagation();
    if (disabled || isBusy) return;
    setBusy(true);
    onSubmit()
      .then(onClose, setFailure)
      .finally(() => setBusy(false));
  }

  return (
    <Modal opened onClose={onClose} title={title} size={size} closeOnClickOutside={false}>
      <form onSubmit={submit}>
        <Stack gap="sm">
          {children}
          {failure && <Notice tone="bad">{failure.message}</Notice>}
          <Group justify="end" gap="xs" mt={4}>
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            <Button type="submit" color={danger ? "red" : undefined} disabled={disabled} loading={isBusy}>
              {action}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
