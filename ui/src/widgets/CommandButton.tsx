import { Button, type FloatingPosition } from "@mantine/core";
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
  return (
    <IconButton
      {...rest}
      label={label}
      icon={icon}
      keys={keys?.[0]}
      disabled={!enabled}
      onClick={() => perform(command)}
    />
  );
}

/** With the command's name in words. */
export function WordedCommandButton({ command, label = command.name }: Pick<Props, "command" | "label">) {
  if (!isPermitted(command)) return null;
  const { icon: Icon, enabled = true } = command;
  return (
    <Button
      variant="default"
      px={10}
      flex="none"
      leftSection={<Icon size={10} />}
      disabled={!enabled}
      onClick={() => perform(command)}
    >
      {label}
    </Button>
  );
}
