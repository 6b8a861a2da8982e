import { type ComponentType, lazy } from "react";
import type { ElementKind, ElementView, Role } from "../api/types";
import type { Editing } from "../forms/editing";
import { PropertiesForm } from "../forms/PropertiesForm";
import { GroupOverview } from "./GroupOverview";
import { RoutesForm } from "./RoutesForm";
import { SettingsForm } from "./SettingsForm";
import { QueueStatus, StepStatus } from "./Status";

export interface TabProps {
  element: ElementView;
  editing: Editing;
}

export interface Tab {
  name: string;
  kinds: ElementKind[];
  /** The lowest role that sees it. */
  role?: Role;
  /** Whether it is part of the form that Apply submits. */
  edits?: boolean;
  Component: ComponentType<TabProps>;
}

const PORTS: ElementKind[] = ["INPUT_PORT", "OUTPUT_PORT"];

/** The side panel's tabs, in order. A component may be `lazy`. */
export const tabs: Tab[] = [
  { name: "Overview", kinds: ["GROUP"], Component: GroupOverview },
  { name: "Properties", kinds: ["PROCESSOR", "SERVICE"], edits: true, Component: PropertiesForm },
  { name: "Routes", kinds: ["PROCESSOR"], edits: true, Component: RoutesForm },
  {
    name: "Settings",
    kinds: ["PROCESSOR", "SERVICE", "GROUP", "REMOTE_GROUP", "CONNECTION", "LABEL", ...PORTS],
    edits: true,
    Component: SettingsForm,
  },
  { name: "Status", kinds: ["PROCESSOR", "FUNNEL", ...PORTS], Component: StepStatus },
  { name: "Status", kinds: ["CONNECTION"], Component: QueueStatus },
  { name: "Queue", kinds: ["CONNECTION"], role: "OPERATOR", Component: lazy(() => import("../queues/Queue")) },
  { name: "Tap", kinds: ["CONNECTION"], role: "OPERATOR", Component: lazy(() => import("../queues/TapTab")) },
  { name: "Versions", kinds: ["GROUP"], Component: lazy(() => import("../versions/VersionsTab")) },
];
