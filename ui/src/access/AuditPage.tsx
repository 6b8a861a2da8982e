import { useDebouncedValue } from "@mantine/hooks";
import { useInfiniteQuery } from "@tanstack/react-query";
import { ScrollText } from "lucide-react";
import { useState } from "react";
import { answer, api } from "../api/client";
import type { AuditEntry } from "../api/types";
import { NodeChoice } from "../cluster/NodeChoice";
import { moment } from "../format";
import { useNode } from "../state/node";
import { type Column, DataTable, More } from "../widgets/DataTable";
import { Filter } from "../widgets/Filter";
import { Loaded, Nothing } from "../widgets/Loaded";
import { Page } from "../widgets/Page";
import { Tag } from "../widgets/Tag";

const PAGE = 100;
const DELAY_MILLIS = 300;

const COLUMNS: Column<[number, AuditEntry]>[] = [
  { title: "Time", width: 184, cell: ([, { time }]) => moment(time) },
  {
    title: "User",
    width: "12%",
    wraps: true,
    cell: ([, { user, token }]) => (token ? `${user} (token ${token})` : user),
  },
  { title: "Address", width: 120, wraps: true, cell: ([, { address }]) => address },
  { title: "Request", width: "26%", wraps: true, cell: ([, { action }]) => action },
  { title: "Status", width: 64, cell: ([, { status }]) => <Tag tone={status < 400 ? "plain" : "bad"}>{status}</Tag> },
  { title: "What", wraps: true, cell: ([, { detail }]) => detail },
];

export default function AuditPage() {
  const [typed, setTyped] = useState("");
  const [user] = useDebouncedValue(typed.trim() || undefined, DELAY_MILLIS);
  const node = useNode();
  const query = useInfiniteQuery({
    queryKey: ["audit", user, node],
    queryFn: ({ pageParam: before }) =>
      answer(api.GET("/api/audit", { params: { query: { user, node, before, limit: PAGE } } })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (entries) => entries[PAGE - 1]?.time,
    gcTime: 0,
  });
  return (
    <Page
      title="Audit log"
      scope={<NodeChoice unchosen="This node" />}
      actions={<Filter label="User" value={typed} onChange={setTyped} />}
      flush
    >
      <Loaded query={query}>
        {({ pages }) =>
          pages[0]?.length ? (
            <DataTable
              label="Audit log"
              columns={COLUMNS}
              rows={[...pages.flat().entries()]}
              keyOf={([n]) => n}
              paged
            />
          ) : (
            <Nothing icon={ScrollText} title="No entries">
              A user is found by their whole name.
            </Nothing>
          )
        }
      </Loaded>
      {query.hasNextPage && <More loading={query.isFetchingNextPage} onClick={query.fetchNextPage} />}
    </Page>
  );
}
