import { ColorSwatch, Group, MultiSelect, NativeSelect, Textarea } from "@mantine/core";
import { Check } from "lucide-react";
import type { ElementView } from "../api/types";
import { activeAmong } from "../forms/draft";
import type { Editing } from "../forms/editing";
import { Fields } from "../forms/Fields";
import { Problems } from "../forms/Problems";
import { RouteChoice } from "../forms/RouteChoice";
import { useCatalog, useOptions } from "../state/catalog";
import { useElement, useFlow } from "../state/flow";
import { childrenOf, type Flow, titleOf } from "../state/model";
import { Section } from "../widgets/Section";
import { Firings } from "./Firings";
import { isRetryOption } from "./RoutesForm";

const SCHEDULING = ["Scheduling Strategy", "Run Schedule", "Schedules", "Schedule Time Zone"];
/** Set by other controls, or of no use here. */
const LEFT_OUT = ["State", "Label Index"];
const TINTS = {
  None: undefined,
  Yellow: "#f2c230",
  Green: "#3fb56f",
  Blue: "#3d8fd3",
  Purple: "#9a6bd6",
  Red: "#e5604f",
};

type Props = { editing: Editing };

function Tints({ editing: { settings, change } }: Props) {
  const { "background-color": current, ...rest } = settings.style ?? {};
  return (
    <Group gap={6}>
      {Object.entries(TINTS).map(([name, tint]) => (
        <ColorSwatch
          key={name}
          component="button"
          type="button"
          size={22}
          color={`color-mix(in srgb, ${tint ?? "var(--surface)"} 45%, var(--surface))`}
          aria-label={`Colour: ${name}`}
          aria-pressed={tint === current}
          disabled={!change}
          onClick={() => change?.({ style: tint ? { ...rest, "background-color": tint } : rest })}
        >
          {tint === current && <Check size={12} color="var(--ink)" />}
        </ColorSwatch>
      ))}
    </Group>
  );
}

/** What a connection of this group can lead to. */
function destinationsIn(flow: Flow, groupId: string) {
  const choice = (end: ElementView, prefix = "") => ({ value: end.id, label: prefix + titleOf(flow, end) });
  return childrenOf(flow, groupId).flatMap((child) => {
    if (child.kind === "GROUP")
      return childrenOf(flow, child.id, "INPUT_PORT").map((port) => choice(port, `${child.name} / `));
    return ["PROCESSOR", "FUNNEL", "OUTPUT_PORT"].includes(child.kind) ? [choice(child)] : [];
  });
}

function Ends({ editing: { saved, settings, change } }: Props) {
  const flow = useFlow();
  const source = useElement(saved.link?.from ?? "");
  return (
    <fieldset disabled={!change} style={{ display: "contents" }}>
      {source?.routing && (
        <Section title="Relationships">
          <RouteChoice source={source} routes={settings.routes ?? []} onChange={(routes) => change?.({ routes })} />
        </Section>
      )}
      <NativeSelect
        label="Leads to"
        data={destinationsIn(flow, saved.groupId ?? flow.rootId)}
        value={settings.to}
        onChange={({ target }) => change?.({ to: target.value })}
      />
    </fieldset>
  );
}

function Prioritizers({ editing: { settings, change } }: Props) {
  const choices = useCatalog()?.prioritizers ?? [];
  return (
    <MultiSelect
      label="Prioritizers"
      description="The first decides; the next breaks its ties."
      readOnly={!change}
      data={choices.map(({ value, label }) => ({ value, label }))}
      value={settings.prioritizers}
      onChange={(prioritizers) => change?.({ prioritizers })}
    />
  );
}

function ContextChoice({ editing: { settings, change } }: Props) {
  const { contexts } = useFlow();
  return (
    <NativeSelect
      label="Parameter context"
      disabled={!change}
      data={[{ value: "", label: "None" }, ...contexts.map(({ name }) => name)]}
      value={settings.parameterContext}
      onChange={({ target }) => change?.({ parameterContext: target.value })}
    />
  );
}

/** The framework's settings for any kind of element. */
export function SettingsForm({ editing }: Props) {
  const { saved, settings, change } = editing;
  const { kind } = saved;
  const options = activeAmong(useOptions(kind), settings.options).filter(
    (option) => !isRetryOption(option) && !LEFT_OUT.includes(option.name),
  );
  const scheduling = options.filter(({ name }) => SCHEDULING.includes(name));
  const text = kind === "LABEL" ? "text" : "comments";
  return (
    <>
      {!saved.component && <Problems editing={editing} shownElsewhere={options.map(({ name }) => name)} />}
      {kind === "CONNECTION" && <Ends editing={editing} />}
      {kind === "GROUP" && <ContextChoice editing={editing} />}
      <Fields editing={editing} sheet="options" properties={scheduling} />
      {scheduling.length > 0 && <Firings editing={editing} />}
      <Fields editing={editing} sheet="options" properties={options.filter((option) => !scheduling.includes(option))} />
      {kind === "CONNECTION" && <Prioritizers editing={editing} />}
      <Textarea
        label={kind === "LABEL" ? "Text" : "Comments"}
        autosize
        minRows={2}
        readOnly={!change}
        value={settings[text]}
        onChange={({ target }) => change?.({ [text]: target.value })}
      />
      {(kind === "LABEL" || kind === "PROCESSOR") && <Tints editing={editing} />}
    </>
  );
}
