import { Anchor, Box, Center, Loader } from "@mantine/core";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import classes from "./data.module.css";
import { Notice } from "./Notice";

interface Props<T> {
  query: { data: T | undefined; error: Error | null; refetch: () => unknown };
  children: (data: T) => ReactNode;
}

/** A query's answer, or that it is awaited, or why there is none. */
export function Loaded<T>({ query: { data, error, refetch }, children }: Props<T>) {
  if (error) {
    return (
      <Box p="xs" role="alert">
        <Notice tone="bad">
          {error.message}{" "}
          <Anchor component="button" type="button" size="xs" onClick={() => refetch()}>
            Try again
          </Anchor>
        </Notice>
      </Box>
    );
  }
  if (data !== undefined) return children(data);
  return (
    <Center p="xl" className={classes.waiting}>
      <Loader size="xs" color="gray" aria-label="Loading" />
    </Center>
  );
}

/** What stands in place of a list with nothing in it. */
export function Nothing({ icon: Icon, title, children }: { icon: LucideIcon; title: string; children?: ReactNode }) {
  return (
    <div className={classes.nothing}>
      <Icon size={22} />
      <b>{title}</b>
      <span>{children}</span>
    </div>
  );
}
