import { List, Text } from "@mantine/core";
import type { ElementView } from "../api/types";
import { GuaranteeMark, useIsProvisional } from "../canvas/Marks";
import { Section } from "../widgets/Section";

const MEANINGS = {
  EXACTLY_ONCE: "After a crash, nothing is lost and nothing repeats.",
  AT_LEAST_ONCE: "After a crash, nothing is lost, but some data can repeat.",
  BEST_EFFORT: "Data can be lost.",
};

export function Guarantee({ element }: { element: ElementView }) {
  const { guarantee } = element;
  const isProvisional = useIsProvisional(element);
  return (
    guarantee && (
      <Section title="Guarantee" action={<GuaranteeMark element={element} />}>
        <Text c="var(--ink-soft)">
          {isProvisional ? "It is not certain while steps have errors." : MEANINGS[guarantee.level]}{" "}
          {guarantee.limits.length > 0 && "What limits it:"}
        </Text>
        {guarantee.limits.length > 0 && (
          <List size="sm" c="var(--ink-soft)" mt={-6}>
            {guarantee.limits.map((limit) => (
              <List.Item key={limit}>{limit}</List.Item>
            ))}
          </List>
        )}
      </Section>
    )
  );
}
