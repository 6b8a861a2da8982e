import type { ElementView } from "../api/types";
import { rank } from "../search";
import { perform } from "../state/commands";
import { openDialog } from "../state/dialog";
import { currentFlow } from "../state/flow";
import { placeOf, titleOf } from "../state/model";
import { iconOf, typeOf } from "../widgets/icons";
import { Picker } from "../widgets/Picker";

/** Asks for one of these elements. */
export function pickElement(label: string, elements: ElementView[], onChoose: (element: ElementView) => unknown) {
  const flow = currentFlow();
  const choicesFor = (query: string) =>
    rank(elements, query, (element) => [titleOf(flow, element), typeOf(element)]).map((element) => ({
      key: element.id,
      icon: iconOf(element),
      name: titleOf(flow, element),
      detail: element.kind === "GROUP" ? placeOf(flow, element) : typeOf(element),
      choose: () => perform({ run: () => onChoose(element) }),
    }));
  openDialog((close) => <Picker label={label} choicesFor={choicesFor} onClose={close} />);
}
