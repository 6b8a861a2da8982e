import { Select } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Server } from "lucide-react";
import { chooseNode, useNode } from "../state/node";
import { clusterQuery } from "./query";

const NONE = "*";

/** Chooses whose figures and data every page shows. A server on its own has no such choice. */
export function NodeChoice({ unchosen = "All nodes" }: { unchosen?: string }) {
  const node = useNode();
  // Listing the nodes asks each of them, so it is done again only when someone is about to choose.
  const { data, refetch } = useQuery({ ...clusterQuery, staleTime: Number.POSITIVE_INFINITY });
  if (!data?.name) return null;
  const nodes = data.nodes.map(({ id, name, state, primary }) => ({
    value: id,
    label: primary ? `${name} (primary)` : name,
    disabled: state !== "UP",
  }));
  return (
    <Select
      aria-label="Node"
      w={170}
      leftSection={<Server size={14} color={node && "var(--accent)"} />}
      comboboxProps={{ width: "max-content", position: "bottom-start" }}
      data={[{ value: NONE, label: unchosen }, ...nodes]}
      value={node ?? NONE}
      allowDeselect={false}
      onDropdownOpen={refetch}
      onChange={(value) => chooseNode(value && value !== NONE ? value : undefined)}
    />
  );
}
