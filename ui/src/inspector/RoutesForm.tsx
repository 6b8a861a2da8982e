import { Checkbox, Group, Text } from "@mantine/core";
import { MoveRight } from "lucide-react";
import type { Editing } from "../forms/editing";
import { Fields } from "../forms/Fields";
import { useComponent, useOptions } from "../state/catalog";
import { useFlow } from "../state/flow";
import { connectionsFrom } from "../state/model";
import { ElementLinks } from "../widgets/ElementLinks";
import { Prose } from "../widgets/Prose";
import { Section } from "../widgets/Section";
import { Tag } from "../widgets/Tag";
import classes from "./inspector.module.css";

export const isRetryOption = ({ name }: { name: string }) => name.startsWith("Retry ");

/** Where each of a processor's relationships leads. */
export function RoutesForm({ editing }: { editing: Editing }) {
  const { saved, settings, checked, change } = editing;
  const connections = connectionsFrom(useFlow(), saved);
  const help = useComponent(saved.component?.type)?.routes;
  const retryOptions = useOptions(saved.kind).filter(isRetryOption);
  const routes = checked.routing?.available ?? [];

  const toggle = (list: "terminated" | "retried", route: string) => ({
    checked: settings[list]?.includes(route) ?? false,
    disabled: !change,
    onChange: () => {
      const others = settings[list]?.filter((other) => other !== route) ?? [];
      change?.({ [list]: settings[list]?.includes(route) ? others : [...others, route] });
    },
  });

  return (
    <>
      {routes.length === 0 && <Text c="dimmed">It has no relationships.</Text>}
      {routes.map((route) => {
        const targets = connections.flatMap(({ link }) => (link?.routes.includes(route) ? link.to : []));
        const terminating = toggle("terminated", route);
        return (
          <div key={route} className={classes.route}>
            <Group gap={6}>
              <Text fw={600}>{route}</Text>
              {targets.length > 0 && <MoveRight size={14} color="var(--ink-faint)" />}
              {targets.length > 0 && <ElementLinks ids={targets} />}
              {targets.length === 0 && !terminating.checked && <Tag tone="warn">Leads nowhere</Tag>}
            </Group>
            {help?.[route] && (
              <Text size="xs" c="dimmed">
                <Prose>{help[route]}</Prose>
              </Text>
            )}
            <Group mt={2}>
              {targets.length === 0 && (
                <Checkbox label="Terminate" aria-label={`Terminate ${route}`} {...terminating} />
              )}
              <Checkbox label="Retry first" aria-label={`Retry ${route}`} {...toggle("retried", route)} />
            </Group>
          </div>
        );
      })}
      {!!settings.retried?.length && (
        <Section title="Retrying">
          <Fields editing={editing} sheet="options" properties={retryOptions} />
        </Section>
      )}
    </>
  );
}
