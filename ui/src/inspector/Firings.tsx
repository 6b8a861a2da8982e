import { Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { answer, api } from "../api/client";
import { duration, moment } from "../format";
import { CHECK_DELAY_MILLIS, type Editing } from "../forms/editing";
import { Section } from "../widgets/Section";
import { Figures } from "./Figures";

const SHOWN = 5;

/** When the schedule in the form would let the step run. A schedule with a fault shows that at its field. */
export function Firings({ editing }: { editing: Editing }) {
  const given = Object.entries(editing.settings.options ?? {}).filter(([, value]) => value !== null);
  const [options] = useDebouncedValue(JSON.stringify(Object.fromEntries(given)), CHECK_DELAY_MILLIS);
  const { data, dataUpdatedAt } = useQuery({
    queryKey: ["firings", options],
    queryFn: () => answer(api.POST("/api/schedules/firings", { body: { options: JSON.parse(options) } })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  if (!data) return null;
  const entries = data.firings.slice(0, SHOWN).map(({ schedule, time }): [string, string] => {
    const wait = Date.parse(time) - (dataUpdatedAt || Date.now());
    return [`${moment(time)} ${schedule}`, wait > 0 ? `in ${duration(wait)}` : "now"];
  });
  return (
    <Section title="If started now, it fires">
      {entries.length > 0 ? <Figures entries={entries} /> : <Text c="var(--ink-soft)">Whenever there is work.</Text>}
    </Section>
  );
}
