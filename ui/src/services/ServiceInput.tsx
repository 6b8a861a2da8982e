import { Group, NativeSelect } from "@mantine/core";
import { Settings2 } from "lucide-react";
import type { ValueProps } from "../forms/ValueInput";
import { useFlow } from "../state/flow";
import { isError, servicesFor } from "../state/model";
import { IconButton } from "../widgets/IconButton";
import { createService, editService } from "./ServiceDialog";

/** No id can start with this. */
const NEW = "\0";

/** Chooses among the services that fit a property, or makes a new one. */
export function ServiceInput({ property, owner, value, invalid, onChange }: ValueProps) {
  const flow = useFlow();
  const groupId = owner.groupId ?? flow.rootId;
  const chosen = flow.elements.get(value ?? "");
  const fitting = servicesFor(flow, groupId).filter(
    (service) =>
      service === chosen || (service.id !== owner.id && property.services.includes(service.component?.type ?? "")),
  );
  const isListed = value === null || fitting.some(({ id }) => id === value);

  function choose(option: string) {
    if (option.startsWith(NEW)) createService(option.slice(NEW.length), groupId, onChange);
    else onChange?.(option || null);
  }

  return (
    <Group gap={4} wrap="nowrap">
      <NativeSelect
        flex={1}
        aria-label={property.name}
        error={invalid}
        disabled={!onChange}
        value={value ?? ""}
        data-default={value === null || undefined}
        onChange={({ target }) => choose(target.value)}
        data={[
          { value: "", label: "Not set" },
          ...(isListed ? [] : [value]),
          ...fitting.map(({ id, name, problems }) => ({
            value: id,
            label: problems.some(isError) ? `${name} (invalid)` : name,
          })),
          {
            group: "New service",
            items: property.services.map((type) => ({ value: NEW + type, label: `New ${type}…` })),
          },
        ]}
      />
      {chosen && <IconButton label={`Open ${chosen.name}`} icon={Settings2} onClick={() => editService(chosen)} />}
    </Group>
  );
}
