import type { ElementView, PropertyView, ValueKind } from "../api/types";
import type { Language, Syntax } from "../editor/syntax";
import { useCatalog } from "../state/catalog";
import { useFlow } from "../state/flow";
import { type Flow, parametersOf } from "../state/model";

const LANGUAGES: Partial<Record<ValueKind, Language>> = {
  RECORD_PATH: "recordPath",
  SQL: "sql",
  SCHEMA: "schema",
  JSON: "json",
  LONG_TEXT: "lines",
  SCRIPT: "lines",
};

/** The steps from which data can reach this one. */
function upstreamOf(flow: Flow, step: ElementView): ElementView[] {
  const sources = new Map<string, string[]>();
  for (const { link } of flow.elements.values())
    if (link) sources.set(link.to, [...(sources.get(link.to) ?? []), link.from]);
  const found = new Set(sources.get(step.id));
  for (const id of found) for (const source of sources.get(id) ?? []) found.add(source);
  return [...found].flatMap((id) => flow.elements.get(id) ?? []);
}

/** What each of an element's properties is written in, and the parameters and attributes that it can name. */
export function useSyntax(element: ElementView): (property: PropertyView) => Syntax {
  const flow = useFlow();
  const catalog = useCatalog();
  const parameters = parametersOf(flow, flow.elements.get(element.groupId ?? "")?.parameterContext);
  const attributes = upstreamOf(flow, element).flatMap(({ component }) => {
    const type = catalog?.components.find(({ name }) => name === component?.type);
    const isOwn = (name: string) => !type?.properties.some((property) => property.name === name);
    // Where they name no routes, the properties that users name mostly become attributes.
    const named = type && !type.dynamicRoutes ? Object.keys(component?.properties ?? {}).filter(isOwn) : [];
    return [...Object.keys(type?.writes ?? {}).filter((name) => /^[\w.-]+$/.test(name)), ...named];
  });
  return ({ kind, expressions }) => ({
    language: LANGUAGES[kind] ?? "text",
    parameters,
    attributes: { NONE: undefined, ENVIRONMENT: [], FLOWFILE: attributes }[expressions],
    catalog,
  });
}
