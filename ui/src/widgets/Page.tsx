import { Title } from "@mantine/core";
import type { ReactNode } from "react";
import classes from "./widgets.module.css";

/** The frame of every page but the canvas. */
export function Page({ title, actions, children }: { title: string; actions?: ReactNode; children: ReactNode }) {
  return (
    <main className={classes.page}>
      <header>
        <Title order={1} size="h2" flex={1}>
          {title}
        </Title>
        {actions}
      </header>
      <div>{children}</div>
    </main>
  );
}
