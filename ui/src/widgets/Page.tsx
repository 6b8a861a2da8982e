import { Title } from "@mantine/core";
import type { ReactNode } from "react";
import classes from "./widgets.module.css";

interface Props {
  title: string;
  actions?: ReactNode;
  /** Comes before the actions, and says what the page is about, such as which node. */
  scope?: ReactNode;
  /** Its content reaches the edges. */
  flush?: boolean;
  children: ReactNode;
}

/** The frame of every page but the canvas. */
export function Page({ title, scope, actions, flush, children }: Props) {
  return (
    <main className={classes.page}>
      <header>
        <Title order={1} size="h2" flex={1}>
          {title}
        </Title>
        {scope}
        {actions}
      </header>
      <div style={flush ? { padding: 0 } : undefined}>{children}</div>
    </main>
  );
}
