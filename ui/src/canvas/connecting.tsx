import { Checkbox, NativeSelect } from "@mantine/core";
import { useState } from "react";
import type { Edit, ElementView } from "../api/types";
import { pickElement } from "../forms/pickElement";
import { RouteChoice } from "../forms/RouteChoice";
import { openDialog } from "../state/dialog";
import { currentFlow, edit, useFlow } from "../state/flow";
import { childrenOf, connectionsFrom, type Flow, titleOf } from "../state/model";
import { FormDialog } from "../widgets/FormDialog";
import { canReceive } from "./scene";
import type { Stage } from "./stage";

/** An end that is undefined is a port that its group has yet to be given. */
interface Plan {
  from?: string;
  to?: string;
  routes: string[];
}

const exitsOf = (flow: Flow, card: ElementView) =>
  card.kind === "GROUP" ? childrenOf(flow, card.id, "OUTPUT_PORT") : [card];

const entriesOf = (flow: Flow, card: ElementView) =>
  card.kind === "GROUP" ? childrenOf(flow, card.id, "INPUT_PORT") : [card];

/** The relationships that are neither connected nor terminated. */
function openRoutes(flow: Flow, source: ElementView): string[] {
  const taken = connectionsFrom(flow, source).flatMap(({ link }) => link?.routes ?? []);
  const { available = [], terminated = [] } = source.routing ?? {};
  return available.filter((route) => !taken.includes(route) && !terminated.includes(route));
}

function editsFor(
  source: ElementView,
  target: ElementView,
  { from, to, routes }: Plan,
  terminate: string[] = [],
): Edit[] {
  const edits: Edit[] = [];
  const [exit, entry] = [from ?? "new exit", to ?? "new entry"];
  if (!from) edits.push({ type: "add", kind: "OUTPUT_PORT", ref: exit, groupId: source.id, set: { name: "out" } });
  if (!to) edits.push({ type: "add", kind: "INPUT_PORT", ref: entry, groupId: target.id, set: { name: "in" } });
  edits.push({ type: "add", kind: "CONNECTION", groupId: source.groupId, set: { from: exit, to: entry, routes } });
  if (source.routing) {
    const terminated = [...source.routing.terminated, ...terminate].filter((route) => !routes.includes(route));
    edits.push({ type: "update", id: source.id, set: { terminated } });
  }
  return edits;
}

function ConnectDialog({
  source,
  target,
  initial,
  onClose,
}: {
  source: ElementView;
  target: ElementView;
  initial: Plan;
  onClose: () => void;
}) {
  const flow = useFlow();
  const [plan, setPlan] = useState(initial);
  const [dropsRest, setDropsRest] = useState(false);
  const rest = openRoutes(flow, source).filter((route) => !plan.routes.includes(route));
  const title = `Connect ${titleOf(flow, source)} to ${titleOf(flow, target)}`;
  const ends = [
    { end: "from", label: "From output port", ports: exitsOf(flow, source) },
    { end: "to", label: "To input port", ports: entriesOf(flow, target) },
  ] as const;
  return (
    <FormDialog
      title={title}
      action="Connect"
      disabled={!!source.routing && plan.routes.length === 0}
      onSubmit={() => edit(editsFor(source, target, plan, dropsRest ? rest : []), title)}
      onClose={onClose}
    >
      {source.routing && (
        <RouteChoice source={source} routes={plan.routes} onChange={(routes) => setPlan({ ...plan, routes })} />
      )}
      {ends.map(
        ({ end, label, ports }) =>
          ports.length > 1 && (
            <NativeSelect
              key={end}
              label={label}
              data={ports.map(({ id, name }) => ({ value: id, label: name }))}
              value={plan[end]}
              onChange={(event) => setPlan({ ...plan, [end]: event.target.value })}
            />
          ),
      )}
      {rest.length > 0 && plan.routes.length > 0 && (
        <Checkbox
          pt="sm"
          style={{ borderTop: "1px solid var(--line)" }}
          label={`Drop what goes to ${rest.join(", ")}`}
          checked={dropsRest}
          onChange={(event) => setDropsRest(event.target.checked)}
        />
      )}
    </FormDialog>
  );
}

/** Connects two cards. If there is a choice of relationships or ports, it asks. */
export async function connect(source: ElementView, target: ElementView) {
  const flow = currentFlow();
  const [exits, entries] = [exitsOf(flow, source), entriesOf(flow, target)];
  const available = source.routing?.available;
  const open = openRoutes(flow, source);
  const likely = open.length === 1 ? open : open.filter((route) => route === "success");
  const plan = { from: exits[0]?.id, to: entries[0]?.id, routes: available?.length === 1 ? available : likely };
  if ((available?.length ?? 1) !== 1 || exits.length > 1 || entries.length > 1) {
    openDialog((close) => <ConnectDialog source={source} target={target} initial={plan} onClose={close} />);
  } else {
    await edit(editsFor(source, target, plan), `Connect ${titleOf(flow, source)} to ${titleOf(flow, target)}`);
  }
}

export function chooseTarget({ cards }: Stage, source: ElementView) {
  pickElement("Connect to what?", cards.filter(canReceive), (target) => connect(source, target));
}
