import { Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { answer, api } from "../api/client";
import type { Editing } from "../forms/editing";
import { duration, moment } from "../format";
import { Figures } from "./Figures";

/** When the schedule in the form would next let the step run. */
export function Firings({ editing: { saved, settings } }: { editing: Editing }) {
  const strategy = settings.options?.["Scheduling Strategy"] ?? "TIMER_DRIVEN";
  const [schedule] = useDebouncedValue(settings.options?.["Run Schedule"], 250);
  const { data } = useQuery({
    queryKey: ["firings", saved.id, strategy, schedule],
    queryFn: () => answer(api.POST("/api/schedules/firings", { body: { strategy, schedule: schedule ?? "" } })),
    enabled: !!schedule,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  if (!schedule) return <Text size="xs" c="dimmed">It runs whenever there is work.</Text>;
  const firings = data?.firings.slice(0, 5) ?? [];
  return <Figures entries={firings.map((time) => [moment(time), `in ${duration(Math.max(Date.parse(time) - Date.now(), 0))}`])} />;
}
