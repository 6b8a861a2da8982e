import {
  ArrowDownToLine,
  ArrowUpFromLine,
  Box,
  Boxes,
  Clock,
  Cloud,
  CodeXml,
  Combine,
  Database,
  FileText,
  Funnel,
  Globe,
  ListFilter,
  type LucideIcon,
  MoveRight,
  Network,
  PencilLine,
  Plug,
  Radio,
  Repeat2,
  Scissors,
  ScrollText,
  SearchCheck,
  Send,
  Split,
  StickyNote,
} from "lucide-react";
import type { ElementKind, ElementView } from "../api/types";

export const KINDS: Record<ElementKind, { label: string; icon: LucideIcon }> = {
  PROCESSOR: { label: "Processor", icon: Box },
  GROUP: { label: "Group", icon: Boxes },
  SERVICE: { label: "Service", icon: Plug },
  INPUT_PORT: { label: "Input port", icon: ArrowDownToLine },
  OUTPUT_PORT: { label: "Output port", icon: ArrowUpFromLine },
  FUNNEL: { label: "Funnel", icon: Funnel },
  CONNECTION: { label: "Connection", icon: MoveRight },
  LABEL: { label: "Label", icon: StickyNote },
  REMOTE_GROUP: { label: "Remote group", icon: Network },
};

/** NiFi's names say what a processor does, so going by them also serves plugins and unknown types. The first match wins. */
const BY_NAME: [RegExp, LucideIcon][] = [
  [/^(Consume|Listen)/, Radio],
  [/^(Publish|PutEmail)/, Send],
  [/^(Route|Partition|Distribute)/, Split],
  [/^Lookup/, SearchCheck],
  [/^(Split|Segment|Unpack|Fork)/, Scissors],
  [/^(Merge|Join)/, Combine],
  [/SQL|Database/, Database],
  [/HTTP|Http|FTP/, Globe],
  [/S3|GCS|HDFS/, Cloud],
  [/^(Generate|Wait|Notify|ControlRate|Monitor)/, Clock],
  [/^(Get|Put|List|Fetch|Tail|Delete)File/, FileText],
  [/^(Query|Filter|Validate|Detect|Dedup|Sample|Evaluate|Extract)/, ListFilter],
  [/^(Convert|Compress|Jolt|Transform|Encode|Flatten)/, Repeat2],
  [/^(Update|Replace|Rename|Remove|Attributes|Modify)/, PencilLine],
  [/Script|^Execute/, CodeXml],
  [/^Log/, ScrollText],
];

/** Without its package. */
export const shortType = (type: string) => type.slice(type.lastIndexOf(".") + 1);

export function iconFor(kind: ElementKind, type = ""): LucideIcon {
  const match = kind === "PROCESSOR" ? BY_NAME.find(([pattern]) => pattern.test(shortType(type))) : undefined;
  return match?.[1] ?? KINDS[kind].icon;
}

export const iconOf = (element: ElementView) => iconFor(element.kind, element.component?.type);

/** Its component's name, or else its kind. */
export const typeOf = (element: ElementView) =>
  element.component ? shortType(element.component.type) : KINDS[element.kind].label;
