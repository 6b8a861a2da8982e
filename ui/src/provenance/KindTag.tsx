import type { ProvenanceEvent } from "../api/types";
import { words } from "../format";
import { Tag } from "../widgets/Tag";
import { EVENT_KINDS, toneOf } from "./events";

export function KindTag({ event }: { event: ProvenanceEvent }) {
  return (
    <Tag tone={toneOf(event)} icon={EVENT_KINDS[event.kind].icon}>
      {words(event.kind)}
    </Tag>
  );
}
