import { Button, Progress, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { answer, api } from "../api/client";
import type { BulletinView, ElementView } from "../api/types";
import { toneOfQueue } from "../canvas/Wires";
import { brief, bytes, duration, exact, moment } from "../format";
import { WhyStuck } from "../queues/WhyStuck";
import { rateOf } from "../state/board";
import { useBulletins, useHistory, useQueue, useStep } from "../state/live";
import { useNode } from "../state/node";
import { useCan } from "../state/session";
import { confirm } from "../widgets/confirm";
import { Notice } from "../widgets/Notice";
import { Section } from "../widgets/Section";
import { Sparkline } from "../widgets/Sparkline";
import { Figures } from "./Figures";
import { Guarantee } from "./Guarantee";

const STATE_REFRESH_MILLIS = 5000;

function History({ id, title, now }: { id: string; title: string; now: number }) {
  const values = [...useHistory(id), now];
  const peak = (
    <Text size="xs" c="dimmed">
      peak {brief(Math.max(0, ...values))}
    </Text>
  );
  return (
    <Section title={title} action={peak}>
      <Sparkline values={values} width="100%" height={56} />
    </Section>
  );
}

function Counts({ title, counts }: { title: string; counts: Record<string, number> }) {
  const entries = Object.entries(counts).map(([name, count]): [string, string] => [name, exact(count)]);
  return (
    entries.length > 0 && (
      <Section title={title}>
        <Figures entries={entries} />
      </Section>
    )
  );
}

export function Bulletins({ bulletins, showsPath }: { bulletins: readonly BulletinView[]; showsPath?: boolean }) {
  const latest = bulletins.toSorted((a, b) => b.id - a.id).slice(0, 3);
  return (
    latest.length > 0 && (
      <Section title="Latest bulletins">
        {latest.map(({ id, severity, time, path, message }) => (
          <Notice key={id} tone={severity === "ERROR" ? "bad" : severity === "WARN" ? "warn" : "plain"}>
            <Text size="xs" c="var(--ink-soft)">
              {moment(time)}
              {showsPath && ` · ${path}`}
            </Text>
            <Text size="xs" lineClamp={8} title={message}>
              {message}
            </Text>
          </Notice>
        ))}
      </Section>
    )
  );
}

function StoredState({ step }: { step: ElementView }) {
  const params = { path: { id: step.id } };
  const node = useNode();
  const { data, refetch } = useQuery({
    queryKey: ["state", step.id, node],
    queryFn: () => answer(api.GET("/api/states/{id}", { params: { ...params, query: { node } } })),
    refetchInterval: STATE_REFRESH_MILLIS,
  });
  const entries = Object.entries(data?.entries ?? {});
  if (entries.length === 0) return null;

  const clear = () => api.DELETE("/api/states/{id}", { params }).then(() => refetch());
  const askToClear = () =>
    confirm({
      title: `Clear the state of ${step.name}`,
      action: "Clear",
      danger: true,
      text: `It forgets what it has seen${node ? " on every node" : ""}, and may take the same data again. This cannot be undone.`,
      run: clear,
    });
  const action = (
    <Button variant="subtle" size="compact-xs" onClick={askToClear}>
      Clear
    </Button>
  );
  return (
    <Section title="State" action={action}>
      <Figures entries={entries.slice(0, 100)} />
      {entries.length > 100 && <Text c="dimmed">And {exact(entries.length - 100)} more.</Text>}
    </Section>
  );
}

export function StepStatus({ element }: { element: ElementView }) {
  const step = useStep(element.id);
  const bulletins = useBulletins(element.id);
  const canSeeState = useCan("OPERATOR") && element.kind === "PROCESSOR";
  if (!step) return <Text c="dimmed">It has not run yet.</Text>;
  return (
    <>
      {step.trouble && <Notice tone="bad">{step.trouble}</Notice>}
      <Figures
        large
        entries={[
          ["FlowFiles in", exact(step.in)],
          ["FlowFiles out", exact(step.out)],
          ["Failed", exact(step.failed)],
          ["Bytes in", bytes(step.bytesIn)],
          ["Bytes out", bytes(step.bytesOut)],
          ["Busy", duration(step.busyMillis)],
        ]}
      />
      {step.nextFiring && <Figures entries={[["Next firing", moment(step.nextFiring)]]} />}
      <History id={element.id} title="FlowFiles per second" now={rateOf(step)} />
      <Bulletins bulletins={bulletins} />
      <Counts title="Sent to" counts={step.sent} />
      <Counts title="Now" counts={step.gauges} />
      <Guarantee element={element} />
      {canSeeState && <StoredState step={element} />}
    </>
  );
}

export function QueueStatus({ element }: { element: ElementView }) {
  const queue = useQueue(element.id);
  if (!queue) return <Text c="dimmed">Nothing has gone through it yet.</Text>;
  const share = (
    <Text size="xs" c="dimmed">
      {Math.round(queue.fill * 100)}% of the threshold
    </Text>
  );
  return (
    <>
      <WhyStuck queueId={element.id} />
      <Figures
        large
        entries={[
          ["Queued", exact(queue.count)],
          ["Size", bytes(queue.bytes)],
          ["Oldest", queue.oldest ? duration(Math.max(Date.now() - Date.parse(queue.oldest), 0)) : "–"],
          ["Passed", exact(queue.passed)],
          ["Per second", brief(queue.rate)],
        ]}
      />
      <Section title="Back pressure" action={share}>
        <Progress
          aria-label="Back pressure"
          data-tone={toneOfQueue(queue)}
          color="var(--tone)"
          value={Math.min(queue.fill, 1) * 100}
        />
      </Section>
      <History id={element.id} title="Queued" now={queue.count} />
    </>
  );
}
