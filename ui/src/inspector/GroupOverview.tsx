import { Anchor, Text } from "@mantine/core";
import { Plus } from "lucide-react";
import type { ElementView } from "../api/types";
import { ProblemMarks } from "../canvas/Marks";
import { exact } from "../format";
import { Orphans } from "../queues/Orphans";
import { chooseNewService, editService } from "../services/ServiceDialog";
import { useFlow } from "../state/flow";
import { useBoard } from "../state/live";
import { href } from "../state/location";
import { childrenOf, within } from "../state/model";
import { useCan } from "../state/session";
import { useTotals } from "../state/status";
import { IconButton } from "../widgets/IconButton";
import { iconOf, typeOf } from "../widgets/icons";
import { Notice } from "../widgets/Notice";
import { Row } from "../widgets/Row";
import { Section } from "../widgets/Section";
import { Figures } from "./Figures";
import { Guarantee } from "./Guarantee";
import classes from "./inspector.module.css";
import { ProblemList } from "./ProblemList";
import { Bulletins } from "./Status";

const COUNTERS_SHOWN = 8;

function Live({ group }: { group: ElementView }) {
  const board = useBoard();
  const { bulletins } = useTotals(group);
  const isRoot = group.groupId === undefined;
  const counters = Object.entries(isRoot ? board.counters : {}).slice(0, COUNTERS_SHOWN);
  const all = isRoot ? [...bulletins, ...board.bulletinsOf("")] : bulletins;
  const latestOfEach = new Map(all.map((bulletin) => [bulletin.componentId, bulletin]));
  return (
    <>
      {counters.length > 0 && (
        <Section title="Counters">
          <Figures entries={counters.map(([name, count]) => [name, exact(count)])} />
        </Section>
      )}
      <Bulletins bulletins={[...latestOfEach.values()]} showsPath />
    </>
  );
}

export function GroupOverview({ element: group }: { element: ElementView }) {
  const flow = useFlow();
  const services = childrenOf(flow, group.id, "SERVICE");
  const context = group.parameterContext;
  const adding = useCan("EDITOR") && (
    <IconButton label="New service" icon={Plus} size={24} onClick={() => chooseNewService(group.id)} />
  );
  return (
    <>
      {group.comments && (
        <Text c="var(--ink-soft)" style={{ whiteSpace: "pre-wrap" }}>
          {group.comments}
        </Text>
      )}
      {group.id === flow.rootId &&
        flow.problems.map(({ subject, message }) => (
          <Notice key={subject + message} tone="warn">
            {subject}: {message}
          </Notice>
        ))}
      {group.id === flow.rootId && <Orphans />}
      <Guarantee element={group} />
      <ProblemList elements={within(flow, group)} />
      <Live group={group} />
      <Section title="Services" action={adding}>
        {services.length === 0 ? (
          <Text c="dimmed">None in this group.</Text>
        ) : (
          <div className={classes.rows}>
            {services.map((service) => (
              <Row
                key={service.id}
                icon={iconOf(service)}
                name={service.name}
                detail={typeOf(service)}
                aside={<ProblemMarks element={service} />}
                onClick={() => editService(service)}
              />
            ))}
          </div>
        )}
      </Section>
      <Section title="Parameters">
        <Anchor href={href("parameters", { context })}>{context ?? "No context"}</Anchor>
      </Section>
    </>
  );
}
