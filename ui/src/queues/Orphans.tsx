import { Anchor } from "@mantine/core";
import { plural } from "../format";
import { useBoard } from "../state/live";
import { href } from "../state/location";
import { Notice } from "../widgets/Notice";

/** Queues without a connection have no place on the canvas, and would go unnoticed. */
export function Orphans() {
  const count = [...useBoard().queues.values()].reduce((sum, queue) => sum + (queue.orphan ? queue.count : 0), 0);
  return (
    count > 0 && (
      <Notice tone="warn">
        Connections that the flow no longer has still hold {plural(count, "FlowFile")}.{" "}
        <Anchor size="xs" href={href("summary", { of: "queues" })}>
          See the queues
        </Anchor>
      </Notice>
    )
  );
}
