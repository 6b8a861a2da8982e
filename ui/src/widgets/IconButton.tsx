import { ActionIcon, type FloatingPosition, Tooltip } from "@mantine/core";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { keyNames } from "./keys";
import classes from "./widgets.module.css";

type Props = Omit<ComponentProps<"button">, "color"> & {
  label: string;
  icon: LucideIcon;
  /** Its shortcut, such as "mod+Z". */
  keys?: string;
  active?: boolean;
  primary?: boolean;
  size?: number;
  tip?: FloatingPosition;
};

export function IconButton({ label, icon: Icon, keys, active, primary, size = 30, tip = "bottom", ...button }: Props) {
  return (
    <Tooltip label={keys ? `${label} (${keyNames(keys).join(" ")})` : label} position={tip}>
      <ActionIcon
        {...button}
        aria-label={label}
        aria-pressed={active}
        size={size}
        variant={primary ? "filled" : "subtle"}
        className={primary ? undefined : classes.iconButton}
      >
        <Icon size={Math.round(size * 0.54)} />
      </ActionIcon>
    </Tooltip>
  );
}
