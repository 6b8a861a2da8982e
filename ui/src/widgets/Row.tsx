import { UnstyledButton } from "@mantine/core";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import classes from "./widgets.module.css";

export interface RowContent {
  icon: LucideIcon;
  name: string;
  detail?: ReactNode;
  aside?: ReactNode;
}

/** An entry of a list that can be clicked. */
export function Row({ icon: Icon, name, detail, aside, ...button }: RowContent & ComponentProps<"button">) {
  return (
    <UnstyledButton {...button} className={classes.row}>
      <Icon size={16} />
      <span className={classes.rowText}>
        <span>{name}</span>
        {detail && <small>{detail}</small>}
      </span>
      {aside}
    </UnstyledButton>
  );
}
