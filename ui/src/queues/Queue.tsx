import { Button, Group } from "@mantine/core";
import { useInfiniteQuery } from "@tanstack/react-query";
import { FlaskConical, Inbox, RefreshCw } from "lucide-react";
import { answer, api } from "../api/client";
import type { ElementView, QueueListingQueuedFlowFile } from "../api/types";
import { bytes, duration, moment, plural } from "../format";
import { previewWith } from "../preview/state";
import { useElement } from "../state/flow";
import { useQueue } from "../state/live";
import { useNode } from "../state/node";
import { confirm } from "../widgets/confirm";
import { More } from "../widgets/DataTable";
import { IconButton } from "../widgets/IconButton";
import { Loaded, Nothing } from "../widgets/Loaded";
import { notify } from "../widgets/notify";
import { Section } from "../widgets/Section";
import { FlowFileRows, type ListedRow } from "./FlowFileRows";
import { WhyStuck } from "./WhyStuck";

const PAGE = 50;
const REFRESH_MILLIS = 2000;

function rowOf(queued: QueueListingQueuedFlowFile, queueId: string, next: ElementView | undefined): ListedRow {
  const { position, queuedAt, penalizedUntil, retries, flowFile } = queued;
  const notes = [
    `queued ${moment(queuedAt)}`,
    penalizedUntil && `penalized until ${moment(penalizedUntil)}`,
    retries > 0 && `retried ${plural(retries, "time")}`,
  ];
  const action = (close: () => void) =>
    next?.kind === "PROCESSOR" && (
      <Button
        variant="default"
        leftSection={<FlaskConical size={14} />}
        onClick={() => {
          close();
          previewWith(next.id, { queueId, position });
        }}
      >
        Preview the next step
      </Button>
    );
  const aside = penalizedUntil ? "penalized" : duration(Math.max(Date.now() - Date.parse(queuedAt), 0));
  return { key: position, flowFile, aside, action, note: notes.filter(Boolean).join(" · ") };
}

/** What waits in a queue, which may be an orphan. */
export function Queue({ id }: { id: string }) {
  const path = { id };
  const node = useNode();
  const next = useElement(useElement(id)?.link?.to ?? "");
  const isEmpty = !useQueue(id)?.count;
  const query = useInfiniteQuery({
    queryKey: ["queue", id, isEmpty, node],
    queryFn: ({ pageParam: after, signal }) =>
      answer(api.GET("/api/queues/{id}/flowfiles", { params: { path, query: { node, after, limit: PAGE } }, signal })),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: ({ flowFiles }) => flowFiles[PAGE - 1]?.position,
    refetchInterval: ({ state }) => state.data?.pages.length === 1 && REFRESH_MILLIS,
    enabled: !isEmpty,
    gcTime: 0,
  });

  async function empty() {
    const { dropped } = await answer(api.DELETE("/api/queues/{id}/flowfiles", { params: { path, query: { node } } }));
    notify(`Dropped ${plural(dropped, "FlowFile")}.`);
    await query.refetch();
  }

  const askToEmpty = () =>
    confirm({
      title: "Empty the queue",
      action: "Empty",
      danger: true,
      text: `All that waits in it${node ? " on the chosen node" : ""} is dropped. This cannot be undone.`,
      run: empty,
    });

  if (isEmpty) {
    return (
      <Nothing icon={Inbox} title="Nothing waits here">
        Data rests in a queue only when it has to. To see what goes through, tap the connection or stop the next step.
      </Nothing>
    );
  }
  const actions = (
    <Group gap={2}>
      <IconButton label="Refresh" icon={RefreshCw} size={24} onClick={() => query.refetch()} />
      <Button variant="subtle" size="compact-xs" color="red" onClick={askToEmpty}>
        Empty the queue
      </Button>
    </Group>
  );
  return (
    <>
      <WhyStuck queueId={id} />
      <Loaded query={query}>
        {({ pages, pages: [{ count = 0, bytes: size = 0 } = {}] }) => (
          <Section title={`${plural(count, "FlowFile")} · ${bytes(size)}`} action={actions}>
            <FlowFileRows list={pages.flatMap((page) => page.flowFiles).map((each) => rowOf(each, id, next))} />
            {query.hasNextPage && <More loading={query.isFetchingNextPage} onClick={query.fetchNextPage} />}
          </Section>
        )}
      </Loaded>
    </>
  );
}

export default function QueueTab({ element }: { element: ElementView }) {
  return <Queue id={element.id} />;
}
