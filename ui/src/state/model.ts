import type { ElementKind, ElementView, FlowChange, FlowView, ProblemView } from "../api/types";

/** The flow, indexed. An element that a change leaves alone stays the same object, so its card is not drawn again. */
export interface Flow extends Omit<FlowView, "elements" | "running"> {
  elements: ReadonlyMap<string, ElementView>;
  children: ReadonlyMap<string, ElementView[]>;
}

export function indexed({ running: _, ...view }: FlowView): Flow {
  const children = new Map<string, ElementView[]>();
  for (const element of view.elements) {
    if (element.groupId === undefined) continue;
    const siblings = children.get(element.groupId) ?? [];
    siblings.push(element);
    children.set(element.groupId, siblings);
  }
  return { ...view, elements: new Map(view.elements.map((element) => [element.id, element])), children };
}

export function changed(flow: Flow, change: FlowChange): Flow {
  const elements = new Map(flow.elements);
  for (const id of change.removed) elements.delete(id);
  for (const element of change.elements) elements.set(element.id, element);
  const { revision, running, problems, undo, redo, contexts = flow.contexts } = change;
  return indexed({ ...flow, elements: [...elements.values()], revision, running, problems, undo, redo, contexts });
}

export function childrenOf(flow: Flow, groupId: string, kind?: ElementKind): ElementView[] {
  return (flow.children.get(groupId) ?? []).filter((element) => !kind || element.kind === kind);
}

/** The element, and all that it holds at any depth. */
export function within(flow: Flow, element: ElementView): ElementView[] {
  return [element, ...childrenOf(flow, element.id).flatMap((child) => within(flow, child))];
}

/** From the root down to the element itself. */
export function pathTo(flow: Flow, id: string | undefined): ElementView[] {
  const element = id === undefined ? undefined : flow.elements.get(id);
  return element ? [...pathTo(flow, element.groupId), element] : [];
}

export const elementsOf = (flow: Flow, ids: Iterable<string>) => [...ids].flatMap((id) => flow.elements.get(id) ?? []);

/** What to call it. Connections, funnels and labels seldom have names of their own. */
export function titleOf(flow: Flow, element: ElementView): string {
  if (element.link) {
    const ends = elementsOf(flow, [element.link.from, element.link.to]);
    return ends.map((end) => titleOf(flow, end)).join(" → ");
  }
  if (element.note) return element.note.text.split("\n", 1)[0] || "Label";
  return element.name || (element.kind === "FUNNEL" ? "Funnel" : "Unnamed");
}

/** The groups around it, in words. */
export const placeOf = (flow: Flow, element: ElementView) =>
  pathTo(flow, element.groupId)
    .map((group) => titleOf(flow, group))
    .join(" / ");

export const isError = (problem: ProblemView) => problem.severity === "ERROR";

export const isStep = ({ kind }: ElementView) =>
  kind === "PROCESSOR" || kind === "INPUT_PORT" || kind === "OUTPUT_PORT";

export const isRunnable = (element: ElementView) => isStep(element) || element.kind === "GROUP";

export const isStateless = (group: ElementView) => group.options["Execution Engine"] === "STATELESS";

/** The services that a component of this group can use, the nearest first. */
export const servicesFor = (flow: Flow, groupId: string) =>
  pathTo(flow, groupId)
    .reverse()
    .flatMap((group) => childrenOf(flow, group.id, "SERVICE"));

/** The names of a context's parameters, inherited ones included. */
export function parametersOf(flow: Flow, contextName: string | undefined): string[] {
  const names = new Set(contextName === undefined ? [] : [contextName]);
  const parameters = new Set<string>();
  for (const name of names) {
    const context = flow.contexts.find((each) => each.name === name);
    for (const inherited of context?.inherits ?? []) names.add(inherited);
    for (const parameter of context?.parameters ?? []) if (!parameter.typed) parameters.add(parameter.name);
  }
  return [...parameters];
}

export const connectionsFrom = (flow: Flow, source: ElementView) =>
  childrenOf(flow, source.groupId ?? "", "CONNECTION").filter(({ link }) => link?.from === source.id);

/** The processors and services that name a service in a property. */
export const usersOf = (flow: Flow, service: ElementView) =>
  [...flow.elements.values()].filter(({ component }) =>
    Object.values(component?.properties ?? {}).includes(service.id),
  );
