import { Checkbox, Stack, Text } from "@mantine/core";
import type { ElementView } from "../api/types";
import { useComponent } from "../state/catalog";
import { Prose } from "../widgets/Prose";

interface Props {
  source: ElementView;
  routes: string[];
  onChange: (routes: string[]) => void;
}

/** Which of a processor's relationships a connection takes. */
export function RouteChoice({ source, routes, onChange }: Props) {
  const help = useComponent(source.component?.type)?.routes;
  const names = [...new Set([...(source.routing?.available ?? []), ...routes])];
  return (
    <Checkbox.Group value={routes} onChange={onChange} aria-label="Relationships">
      <Stack gap={8} pt={4}>
        {names.map((name, index) => (
          <Checkbox
            key={name}
            value={name}
            label={name}
            fw={500}
            data-autofocus={index === 0 || undefined}
            description={help?.[name] && <Prose>{help[name]}</Prose>}
            styles={{ label: { fontSize: 13 }, description: { fontSize: 12, fontWeight: 400, marginTop: 2 } }}
          />
        ))}
        {names.length === 0 && <Text c="dimmed">It has no relationships yet. Its properties decide which it has.</Text>}
      </Stack>
    </Checkbox.Group>
  );
}
