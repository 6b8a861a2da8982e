import type { ElementChanges, ElementView, PropertyView } from "../api/types";

/** A component's own settings, or the framework's. */
export type Sheet = "properties" | "options";

/** An element's settings as they are saved, in the form of changes. */
function settingsOf(element: ElementView): ElementChanges {
  const { name, comments, style, options, component, routing, link, note } = element;
  return {
    name,
    comments,
    style,
    options,
    parameterContext: element.parameterContext ?? "",
    properties: component?.properties,
    sensitive: component?.sensitive,
    annotationData: component?.annotationData ?? "",
    terminated: routing?.terminated,
    retried: routing?.retried,
    to: link?.to,
    routes: link?.routes,
    prioritizers: link?.prioritizers,
    text: note?.text,
  };
}

/** An element's settings as a form shows them: with the draft over what is saved. Null is a value that was removed. */
export function drafted(element: ElementView, draft: ElementChanges): ElementChanges {
  const saved = settingsOf(element);
  return {
    ...saved,
    ...draft,
    properties: { ...saved.properties, ...draft.properties },
    options: { ...saved.options, ...draft.options },
  };
}

const isSame = (a: unknown, b: unknown) => JSON.stringify(a ?? null) === JSON.stringify(b ?? null);

function differences<T extends object>(wanted: T | undefined, saved: T | undefined): T | undefined {
  const entries = Object.entries(wanted ?? {}).filter(
    ([key, value]) => value !== undefined && !isSame(value, saved?.[key as keyof T]),
  );
  return entries.length > 0 ? (Object.fromEntries(entries) as T) : undefined;
}

/** The draft with more changes. It holds only what differs from the saved element, so it is empty if nothing does. */
export function extended(element: ElementView, draft: ElementChanges, more: ElementChanges): ElementChanges {
  const { properties, options, ...saved } = settingsOf(element);
  const wanted = {
    ...draft,
    ...more,
    properties: differences({ ...draft.properties, ...more.properties }, properties),
    options: differences({ ...draft.options, ...more.options }, options),
  };
  return differences<ElementChanges>(wanted, saved) ?? {};
}

/** The settings that the others' values make active. One that depends on a parameter's value is shown to be safe. */
export function activeAmong(all: PropertyView[], values: Record<string, string | null> = {}): PropertyView[] {
  const isActive = (property: PropertyView): boolean =>
    property.conditions.every((condition) => {
      const other = all.find(({ name }) => name === condition.property);
      const value = values[condition.property] ?? other?.defaultValue;
      if (value === undefined || (other && !isActive(other))) return false;
      const matches = (wanted: string) => wanted.toLowerCase() === value.toLowerCase();
      return condition.values.length === 0 || value.includes("#{") || condition.values.some(matches);
    });
  return all.filter(isActive);
}
