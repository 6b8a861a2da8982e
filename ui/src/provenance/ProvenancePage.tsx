import { Box, Button, Text } from "@mantine/core";
import { useInfiniteQuery } from "@tanstack/react-query";
import { ArrowLeft, Footprints } from "lucide-react";
import { answer, api, queries } from "../api/client";
import type { ProvenanceEvent } from "../api/types";
import { NodeChoice } from "../cluster/NodeChoice";
import { moment, preciseTime } from "../format";
import { useFlow } from "../state/flow";
import { usePlace } from "../state/location";
import type { Flow } from "../state/model";
import { useNode } from "../state/node";
import { type Column, DataTable, More } from "../widgets/DataTable";
import { Loaded, Nothing } from "../widgets/Loaded";
import { Notice } from "../widgets/Notice";
import { Page } from "../widgets/Page";
import { EventPanel } from "./EventPanel";
import { actorOf, changesOf } from "./events";
import { KindTag } from "./KindTag";
import { Lineage } from "./Lineage";
import classes from "./provenance.module.css";
import { SearchForm } from "./SearchForm";
import { type Search, search, searchIn, show } from "./search";

const columnsFor = (flow: Flow): Column<ProvenanceEvent>[] => [
  { title: "Time", width: 170, cell: ({ time }) => <span title={moment(time)}>{preciseTime(time)}</span> },
  { title: "Event", width: 96, cell: (event) => <KindTag event={event} /> },
  { title: "Step", width: "22%", cell: (event) => <span title={event.path}>{actorOf(flow, event)}</span> },
  { title: "Detail", width: "16%", cell: ({ detail }) => <span title={detail}>{detail}</span> },
  {
    title: "Changed",
    cell: (event) => (
      <Text span size="xs" c="dimmed">
        {changesOf(event).slice(0, 300)}
      </Text>
    ),
  },
];

function Results({ asked, chosen }: { asked: Search; chosen?: string }) {
  const flow = useFlow();
  const node = useNode();
  const query = useInfiniteQuery({
    queryKey: ["provenance", "search", asked, node],
    queryFn: ({ pageParam: before, signal }) =>
      answer(api.GET("/api/provenance/events", { params: { query: { ...asked, node, before } }, signal })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    gcTime: 0,
  });
  return (
    <Loaded query={query}>
      {({ pages }) => {
        const events = pages.flatMap((page) => page.events);
        const [gap] = pages[0]?.gaps ?? [];
        return (
          <>
            {gap && (
              <Box px="md" py="xs">
                <Notice tone="warn">
                  Events are missing around {pages[0]?.gaps.map(({ time }) => moment(time)).join("; ")}: {gap.reason}
                </Notice>
              </Box>
            )}
            {events.length > 0 ? (
              <DataTable
                label="Events"
                columns={columnsFor(flow)}
                rows={events}
                keyOf={({ id }) => id}
                chosen={chosen}
                onChoose={({ id }) => show({ event: id })}
                paged
              />
            ) : (
              <Nothing icon={Footprints} title="No events">
                {Object.values(asked).some(Boolean)
                  ? "None match all of that. A value must match as a whole, letter case included."
                  : "Once the flow runs, this has what each step did with each FlowFile."}
              </Nothing>
            )}
            {query.hasNextPage && <More loading={query.isFetchingNextPage} onClick={query.fetchNextPage} />}
          </>
        );
      }}
    </Loaded>
  );
}

export default function ProvenancePage() {
  const { query } = usePlace();
  const asked = searchIn(query);
  const event = query.get("event") ?? undefined;
  const lineage = query.get("lineage");

  function searchFor(wanted: Search) {
    // The same search again should bring what has happened since.
    queries.resetQueries({ queryKey: ["provenance", "search", wanted] });
    search(wanted);
  }

  const back = lineage && (
    <Button variant="default" leftSection={<ArrowLeft size={14} />} onClick={() => show({ lineage: undefined })}>
      Back to the events
    </Button>
  );
  return (
    <Page title={lineage ? "Lineage" : "Provenance"} scope={!lineage && <NodeChoice />} actions={back} flush>
      <div className={classes.panes}>
        {lineage && <Lineage key={lineage} eventId={lineage} chosen={event} />}
        <div className={classes.search} hidden={!!lineage}>
          <SearchForm key={JSON.stringify(asked)} asked={asked} onSearch={searchFor} />
          <div>
            <Results asked={asked} chosen={event} />
          </div>
        </div>
        {event && <EventPanel eventId={event} showsLineage={event === lineage} />}
      </div>
    </Page>
  );
}
