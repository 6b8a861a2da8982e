import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { openDialog } from "../state/dialog";
import { FormDialog } from "./FormDialog";

interface Question {
  title: string;
  /** The verb on its button. */
  action: string;
  /** What will happen. */
  text: ReactNode;
  danger?: boolean;
  run: () => Promise<unknown>;
}

/** Asks before doing what is hard to take back. */
export function confirm({ text, run, ...dialog }: Question) {
  openDialog((close) => (
    <FormDialog {...dialog} onSubmit={run} onClose={close}>
      <Text style={{ overflowWrap: "anywhere" }}>{text}</Text>
    </FormDialog>
  ));
}
