import { Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { CornerDownRight } from "lucide-react";
import { answer, api } from "../api/client";
import { capitalized } from "../format";
import { useFlow } from "../state/flow";
import { useQueue } from "../state/live";
import { useNode } from "../state/node";
import { ElementLinks } from "../widgets/ElementLinks";
import { Notice } from "../widgets/Notice";
import { Section } from "../widgets/Section";

const REFRESH_MILLIS = 2000;

/** From a queue that holds data to the cause, which may be many steps further on. */
export function WhyStuck({ queueId }: { queueId: string }) {
  const { elements } = useFlow();
  const node = useNode();
  const holdsData = !!useQueue(queueId)?.count;
  const { data, error } = useQuery({
    queryKey: ["diagnosis", queueId, node],
    queryFn: ({ signal }) =>
      answer(api.GET("/api/queues/{id}/diagnosis", { params: { path: { id: queueId }, query: { node } }, signal })),
    enabled: holdsData,
    refetchInterval: REFRESH_MILLIS,
    gcTime: 0,
  });
  if (!holdsData) return null;
  if (error) return <Notice tone="bad">{error.message}</Notice>;
  const root = data?.causes.at(-1);
  if (!data || !root) return null;
  return (
    <Section title={data.stuck ? "Why is this stuck?" : "Not stuck"}>
      {data.causes.slice(0, -1).map(({ elementId, message }) => (
        <Notice key={elementId} icon={CornerDownRight}>
          {capitalized(message)}
        </Notice>
      ))}
      <Notice tone={data.stuck ? "warn" : "plain"}>
        {capitalized(root.message)}
        {data.advice && (
          <Text size="xs" fw={550} mt={2}>
            {capitalized(data.advice)}
          </Text>
        )}
        {root.elementId !== queueId && elements.has(root.elementId) && <ElementLinks ids={[root.elementId]} />}
      </Notice>
    </Section>
  );
}
