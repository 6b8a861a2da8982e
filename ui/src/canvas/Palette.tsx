import type { ElementView } from "../api/types";
import { ComponentPicker } from "../forms/ComponentPicker";
import { pickElement } from "../forms/pickElement";
import { openDialog } from "../state/dialog";
import { currentFlow, edit } from "../state/flow";
import { pathTo } from "../state/model";
import type { Point } from "./geometry";
import { add, placing, type Stage } from "./stage";

/** Asks for a type of processor, and adds one. */
export function showPalette(stage: Stage, at?: Point, then?: (added: ElementView) => unknown) {
  async function addProcessor({ name }: { name: string }) {
    const added = await add(stage, "PROCESSOR", { component: name }, at);
    if (added) await then?.(added);
  }
  openDialog((close) => <ComponentPicker kind="PROCESSOR" onChoose={addProcessor} onClose={close} />);
}

/** Asks for another group, and moves these elements there. */
export function chooseGroup(stage: Stage, ids: string[]) {
  const flow = currentFlow();
  const isMoved = (group: ElementView) => pathTo(flow, group.id).some(({ id }) => ids.includes(id));
  const groups = [...flow.elements.values()].filter(
    (each) => each.kind === "GROUP" && each.id !== stage.group.id && !isMoved(each),
  );
  pickElement("Move to which group?", groups, (group) =>
    edit([...placing(stage), { type: "move", ids, groupId: group.id }], `Move to ${group.name}`),
  );
}

/** Asks for another type for a processor, which keeps its connections and properties. */
export function chooseType({ id }: ElementView) {
  const retype = ({ name }: { name: string }) => edit([{ type: "update", id, set: { component: name } }]);
  openDialog((close) => <ComponentPicker kind="PROCESSOR" onChoose={retype} onClose={close} />);
}
