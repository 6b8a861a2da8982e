import {
  ArrowDownToLine,
  ArrowRight,
  ArrowUpFromLine,
  CircleDashed,
  CircleStop,
  Combine,
  type LucideIcon,
  RotateCcw,
  TimerOff,
  Undo2,
} from "lucide-react";
import type { EventKind, ProvenanceEvent } from "../api/types";
import { type Flow, titleOf } from "../state/model";
import type { Tone } from "../widgets/Tag";

export const EVENT_KINDS: Record<EventKind, { tone: Tone; icon: LucideIcon; detail: string }> = {
  RECEIVE: { tone: "good", icon: ArrowDownToLine, detail: "From" },
  ROUTE: { tone: "plain", icon: ArrowRight, detail: "Relationship" },
  JOIN: { tone: "plain", icon: Combine, detail: "Relationship" },
  SEND: { tone: "good", icon: ArrowUpFromLine, detail: "To" },
  DROP: { tone: "plain", icon: CircleStop, detail: "By" },
  EXPIRE: { tone: "warn", icon: TimerOff, detail: "Cause" },
  REPLAY: { tone: "accent", icon: RotateCcw, detail: "Cause" },
  ROLLBACK: { tone: "bad", icon: Undo2, detail: "Cause" },
  GAP: { tone: "warn", icon: CircleDashed, detail: "Cause" },
};

/** By the names that NiFi's components give to the relationships for bad data. */
export const isFailure = ({ kind, detail, rollback }: ProvenanceEvent) =>
  rollback !== undefined || ((kind === "ROUTE" || kind === "DROP") && /failure|invalid/i.test(detail));

export const toneOf = (event: ProvenanceEvent): Tone => (isFailure(event) ? "bad" : EVENT_KINDS[event.kind].tone);

/** The step or connection, which the flow may no longer have. */
export function actorOf(flow: Flow, { componentId }: ProvenanceEvent): string {
  const element = flow.elements.get(componentId);
  return element ? titleOf(flow, element) : componentId || "Millrace";
}

export function changesOf({ changes, contentChanged }: ProvenanceEvent): string {
  const attributes = Object.entries(changes).map(([name, value]) => (value === null ? `−${name}` : `${name}=${value}`));
  return [...(contentChanged ? ["content"] : []), ...attributes].join(", ");
}
