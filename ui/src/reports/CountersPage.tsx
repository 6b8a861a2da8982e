import { Hash, RotateCcw } from "lucide-react";
import { useState } from "react";
import { api } from "../api/client";
import { NodeChoice } from "../cluster/NodeChoice";
import { rank } from "../search";
import { useBoard } from "../state/live";
import { useNode } from "../state/node";
import { useCan } from "../state/session";
import { confirm } from "../widgets/confirm";
import { DataTable, figure, text } from "../widgets/DataTable";
import { Filter } from "../widgets/Filter";
import { IconButton } from "../widgets/IconButton";
import { Nothing } from "../widgets/Loaded";
import { Page } from "../widgets/Page";

const askToReset = (name: string, node: string | undefined) =>
  confirm({
    title: "Reset the counter",
    action: "Reset",
    danger: true,
    text: `"${name}" starts again from zero${node ? " on the chosen node" : ""}.`,
    run: () => api.DELETE("/api/counters", { params: { query: { name, node } } }),
  });

export default function CountersPage() {
  const [filter, setFilter] = useState("");
  const node = useNode();
  const canReset = useCan("OPERATOR");
  const rows = rank(Object.entries(useBoard().counters), filter, ([name]) => [name]);
  return (
    <Page title="Counters" scope={<NodeChoice />} actions={<Filter value={filter} onChange={setFilter} />} flush>
      {rows.length === 0 ? (
        <Nothing icon={Hash} title="No counters">
          Steps such as UpdateCounter keep them. They count committed work only.
        </Nothing>
      ) : (
        <DataTable<[string, number]>
          label="Counters"
          rows={rows}
          keyOf={([name]) => name}
          order={{ by: "Name", descending: false }}
          columns={[
            text("Name", ([name]) => name, 420),
            figure("Count", 160, ([, count]) => count),
            {
              title: "",
              cell: ([name]) =>
                canReset && (
                  <IconButton
                    label={`Reset ${name}`}
                    icon={RotateCcw}
                    size={24}
                    onClick={() => askToReset(name, node)}
                  />
                ),
            },
          ]}
        />
      )}
    </Page>
  );
}
