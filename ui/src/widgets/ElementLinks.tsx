import { Anchor, Group, Text } from "@mantine/core";
import { useFlow } from "../state/flow";
import { elementsOf, placeOf, titleOf } from "../state/model";
import { reveal } from "../state/selection";

/** Elements by name. Each leads to its place on the canvas. */
export function ElementLinks({ ids, none = "Nothing" }: { ids: string[]; none?: string }) {
  const flow = useFlow();
  const elements = elementsOf(flow, ids);
  return (
    <Group gap="0 4px">
      {elements.length === 0 && <Text c="dimmed">{none}</Text>}
      {elements.map((element, index) => (
        <Anchor
          key={element.id}
          component="button"
          type="button"
          ta="left"
          title={placeOf(flow, element)}
          onClick={() => reveal(element.id)}
        >
          {titleOf(flow, element)}
          {index < elements.length - 1 && ","}
        </Anchor>
      ))}
    </Group>
  );
}
