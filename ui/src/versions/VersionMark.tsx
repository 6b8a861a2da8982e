import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { GitCommitVertical } from "lucide-react";
import { answer, api } from "../api/client";
import type { ElementView } from "../api/types";
import { useFlow } from "../state/flow";
import { Tag } from "../widgets/Tag";

const REFRESH_MILLIS = 60_000;

export const isVersioned = ({ options }: ElementView) => !!options["Registry Flow"];

/** How a group stands against the registry. */
export function useVersioned(group: ElementView) {
  const { revision } = useFlow();
  return useQuery({
    queryKey: ["versioned groups", revision],
    queryFn: () => answer(api.GET("/api/versioned-groups")),
    select: ({ groups }) => groups.find(({ groupId }) => groupId === group.id),
    enabled: isVersioned(group),
    placeholderData: keepPreviousData,
    refetchInterval: REFRESH_MILLIS,
  });
}

export function VersionMark({ group }: { group: ElementView }) {
  const { data } = useVersioned(group);
  if (!data || !isVersioned(group)) return null;
  const { bucket, flow, version, latest, modified, trouble } = data;
  return (
    <Tag
      icon={GitCommitVertical}
      tone={trouble ? "bad" : modified ? "accent" : latest > version ? "warn" : "plain"}
      title={trouble ?? `${bucket} / ${flow}`}
    >
      v{version}
      {latest > version && ` of ${latest}`}
      {modified && ", changed"}
    </Tag>
  );
}
