import { Stack } from "@mantine/core";
import type { ReactNode } from "react";
import classes from "./widgets.module.css";

/** A titled part of a panel or page. */
export function Section({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }) {
  return (
    <section className={classes.section} aria-label={title}>
      <header>
        <h3>{title}</h3>
        {action}
      </header>
      <Stack gap={10}>{children}</Stack>
    </section>
  );
}
