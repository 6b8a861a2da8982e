import { Text } from "@mantine/core";
import { Braces } from "lucide-react";
import type { ElementView } from "../api/types";
import { rank } from "../search";
import { offeredCommands, perform } from "../state/commands";
import { openDialog } from "../state/dialog";
import { currentFlow } from "../state/flow";
import { go } from "../state/location";
import { type Flow, placeOf, titleOf } from "../state/model";
import { reveal } from "../state/selection";
import { iconOf, typeOf } from "../widgets/icons";
import { type Choice, Picker } from "../widgets/Picker";
import { Shortcut } from "../widgets/Shortcut";

/** A choice, and the texts that find it. Of `settings`, the one that matched is shown. */
type Entry = Choice & { texts: string[]; settings?: string[] };

function settingsOf({ component, options, comments, note, link }: ElementView): string[] {
  const values = Object.entries({ ...component?.properties, ...options }).map(([name, value]) => `${name}: ${value}`);
  return [...values, comments, note?.text ?? "", ...(link?.routes ?? [])];
}

function elementEntry(flow: Flow, element: ElementView): Entry {
  const name = titleOf(flow, element);
  return {
    key: `element ${element.id}`,
    icon: iconOf(element),
    name,
    detail: typeOf(element),
    aside: (
      <Text span size="xs" c="dimmed" truncate maw={220}>
        {placeOf(flow, element)}
      </Text>
    ),
    texts: [element.link ? element.name : name, typeOf(element), name, element.id],
    settings: settingsOf(element),
    choose: () => reveal(element.id),
  };
}

function entriesOf(flow: Flow): Entry[] {
  const elements = [...flow.elements.values()].sort((a, b) => Number(!!a.link) - Number(!!b.link));
  const parameters = flow.contexts.flatMap((context) =>
    context.parameters.map(({ name, value = "" }) => ({
      key: `parameter ${JSON.stringify([context.name, name])}`,
      icon: Braces,
      name,
      detail: `Parameter in ${context.name}`,
      texts: [name, value],
      choose: () => go("parameters", { context: context.name }),
    })),
  );
  const commands = offeredCommands()
    .filter(({ enabled = true }) => enabled)
    .map((command) => ({
      key: `command ${command.name}`,
      icon: command.icon,
      name: command.name,
      aside: <Shortcut keys={command.keys?.[0]} />,
      texts: [command.name],
      choose: () => perform(command),
    }));
  return [...elements.map((element) => elementEntry(flow, element)), ...parameters, ...commands];
}

function find(entries: Entry[], query: string): Choice[] {
  return rank(entries, query, ({ texts, settings = [] }) => [...texts, ...settings]).map((entry) => {
    if (rank([entry], query, ({ texts }) => texts).length > 0) return entry;
    return { ...entry, detail: rank(entry.settings ?? [], query, (setting) => [setting])[0] ?? entry.detail };
  });
}

/** Searches names, types, settings and comments in all groups, and parameters and commands. */
export function showSearch() {
  const entries = entriesOf(currentFlow());
  openDialog((close) => (
    <Picker label="Search the flow, or find a command" choicesFor={(query) => find(entries, query)} onClose={close} />
  ));
}
