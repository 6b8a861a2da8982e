import { Button, Stack } from "@mantine/core";
import { type ReactNode, type SubmitEvent, useState } from "react";
import { Dialog, DialogFooter } from "./Dialog";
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
    <Dialog onClose={onClose} title={title} size={size} closeOnClickOutside={false}>
      <form onSubmit={submit}>
        <Stack gap="sm">
          {children}
          <DialogFooter>
            {failure && <Notice tone="bad">{failure.message}</Notice>}

            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            <Button type="submit" color={danger ? "red" : undefined} disabled={disabled} loading={isBusy}>
              {action}
            </Button>
          </DialogFooter>
        </Stack>
      </form>
    </Dialog>
  );
}
