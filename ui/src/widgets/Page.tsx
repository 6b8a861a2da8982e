import { Title } from "@mantine/core";
import type { ReactNode } from "react";
import classes from "./widgets.module.css";

interface Props {
  title: string;
  actions?: ReactNode;
  /** Its content reaches the edges. */
  flush?: boolean;
  children: ReactNode;
}

/** The frame of every page but the canvas. */
export function Page({ title, actions, flush, children }: Props) {
  return (
    <main className={classes.page}>
      <header>
        <Title order={1} size="h2" flex={1}>
          {title}
        </Title>
        {actions}
      </header>
      <div style={flush ? { padding: 0 } : undefined}>{children}</div>
    </main>
  );
}
