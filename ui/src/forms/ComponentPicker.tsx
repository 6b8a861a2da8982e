import type { ComponentView, ElementKind } from "../api/types";
import { rank } from "../search";
import { useCatalog } from "../state/catalog";
import { perform } from "../state/commands";
import { iconFor, KINDS } from "../widgets/icons";
import { Picker } from "../widgets/Picker";
import { Prose } from "../widgets/Prose";
import { Tag } from "../widgets/Tag";

interface Props {
  kind: ElementKind;
  onChoose: (component: ComponentView) => unknown;
  onClose: () => void;
}

/** Finds a processor or a service by its name, an older name or what it does. */
export function ComponentPicker({ kind, onChoose, onClose }: Props) {
  const components = useCatalog()?.components.filter((component) => component.kind === kind) ?? [];
  const find = (query: string) =>
    rank(components, query, ({ name, aliases, category, summary }) => [name, ...aliases, category, summary]);
  return (
    <Picker
      label={`Find a ${KINDS[kind].label.toLowerCase()}`}
      onClose={onClose}
      choicesFor={(query) =>
        find(query).map((component) => ({
          key: component.name,
          icon: iconFor(kind, component.name),
          name: component.name,
          detail: <Prose>{component.summary}</Prose>,
          aside: <Tag>{component.category}</Tag>,
          choose: () => perform({ run: () => onChoose(component) }),
        }))
      }
    />
  );
}
