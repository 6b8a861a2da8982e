import type { FloatingPosition } from "@mantine/core";
import { type Command, isPermitted, perform } from "../state/commands";
import { IconButton } from "./IconButton";

interface Props {
  command: Command;
  label?: string;
  active?: boolean;
  primary?: boolean;
  tip?: FloatingPosition;
}

/** Not shown to those whose role lacks the command. */
export function CommandButton({ command, label = command.name, ...rest }: Props) {
  if (!isPermitted(command)) return null;
  const { icon, keys, enabled = true } = command;
  return <IconButton {...rest} label={label} icon={icon} keys={keys?.[0]} disabled={!enabled} onClick={() => perform(command)} />;
}
