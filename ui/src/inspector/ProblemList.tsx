import { Text } from "@mantine/core";
import type { ElementView } from "../api/types";
import { ProblemMarks } from "../canvas/Marks";
import { capitalized } from "../format";
import { useFlow } from "../state/flow";
import { isError, titleOf } from "../state/model";
import { reveal } from "../state/selection";
import { iconOf } from "../widgets/icons";
import { Row } from "../widgets/Row";
import { Section } from "../widgets/Section";
import classes from "./inspector.module.css";

const SHOWN = 50;

/** Those of the elements that have problems or advice, errors first. Each leads to its place on the canvas. */
export function ProblemList({ elements, onReveal }: { elements: ElementView[]; onReveal?: () => void }) {
  const flow = useFlow();
  const troubled = elements
    .filter(({ problems }) => problems.length > 0)
    .sort((a, b) => Number(b.problems.some(isError)) - Number(a.problems.some(isError)));
  if (troubled.length === 0) return null;
  return (
    <Section title="Needs attention">
      <div className={classes.rows}>
        {troubled.slice(0, SHOWN).map((element) => {
          const { property, message = "" } = element.problems.find(isError) ?? element.problems[0] ?? {};
          return (
            <Row
              key={element.id}
              icon={iconOf(element)}
              name={titleOf(flow, element)}
              detail={property ? `${property}: ${message}` : capitalized(message)}
              title={message}
              aside={<ProblemMarks element={element} />}
              onClick={() => {
                onReveal?.();
                reveal(element.id);
              }}
            />
          );
        })}
      </div>
      {troubled.length > SHOWN && <Text c="dimmed">And {troubled.length - SHOWN} more.</Text>}
    </Section>
  );
}
