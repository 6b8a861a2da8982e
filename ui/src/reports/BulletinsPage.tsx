import { useQuery } from "@tanstack/react-query";
import { MessageSquareWarning } from "lucide-react";
import { useState } from "react";
import { answer, api } from "../api/client";
import type { BulletinView, Severity } from "../api/types";
import { NodeChoice } from "../cluster/NodeChoice";
import { moment, words } from "../format";
import { rank } from "../search";
import { useNode } from "../state/node";
import { type Column, DataTable } from "../widgets/DataTable";
import { ElementLinks } from "../widgets/ElementLinks";
import { Filter } from "../widgets/Filter";
import { Loaded, Nothing } from "../widgets/Loaded";
import { Page } from "../widgets/Page";
import { Tag, type Tone } from "../widgets/Tag";

const REFRESH_MILLIS = 3000;
const TONES: Record<Severity, Tone> = { DEBUG: "plain", INFO: "plain", WARN: "warn", ERROR: "bad" };

const COLUMNS: Column<BulletinView>[] = [
  { title: "Time", width: 184, sortBy: ({ id }) => id, cell: ({ time }) => moment(time) },
  {
    title: "Level",
    width: 76,
    sortBy: ({ severity }) => Object.keys(TONES).indexOf(severity),
    cell: ({ severity }) => <Tag tone={TONES[severity]}>{words(severity)}</Tag>,
  },
  {
    title: "From",
    width: "18%",
    sortBy: ({ path }) => path,
    cell: ({ componentId, path }) => <ElementLinks ids={[componentId]} none={path || "Millrace"} />,
  },
  { title: "Message", wraps: true, cell: ({ message }) => message },
];

export default function BulletinsPage() {
  const [filter, setFilter] = useState("");
  const node = useNode();
  const query = useQuery({
    queryKey: ["bulletins", node],
    queryFn: () => answer(api.GET("/api/bulletins", { params: { query: { node } } })),
    refetchInterval: REFRESH_MILLIS,
  });
  const rows = rank(query.data?.bulletins ?? [], filter, ({ path, severity, message }) => [path, severity, message]);
  return (
    <Page title="Bulletins" scope={<NodeChoice />} actions={<Filter value={filter} onChange={setFilter} />} flush>
      <Loaded query={query}>
        {() =>
          rows.length === 0 ? (
            <Nothing icon={MessageSquareWarning} title="No bulletins">
              The latest 1,000 warnings and errors of steps and services show here.
            </Nothing>
          ) : (
            <DataTable
              label="Bulletins"
              columns={COLUMNS}
              rows={rows}
              keyOf={({ id }) => id}
              order={{ by: "Time", descending: true }}
            />
          )
        }
      </Loaded>
    </Page>
  );
}
