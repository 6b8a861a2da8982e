import {
  Braces,
  Footprints,
  Hash,
  KeyRound,
  ListTree,
  type LucideIcon,
  MessageSquareWarning,
  Network,
  Plug,
  ScrollText,
  Workflow,
} from "lucide-react";
import { type ComponentType, lazy } from "react";
import type { Role } from "../api/types";
import { CanvasPage } from "../canvas/CanvasPage";

export interface PageEntry {
  path: string;
  title: string;
  icon: LucideIcon;
  /** The lowest role that sees it. */
  role: Role;
  Component: ComponentType;
}

/** The pages, in the order of the navigation. All but the canvas are loaded when they are first opened. */
export const pages: [PageEntry, ...PageEntry[]] = [
  { path: "canvas", title: "Canvas", icon: Workflow, role: "VIEWER", Component: CanvasPage },
  {
    path: "services",
    title: "Services",
    icon: Plug,
    role: "VIEWER",
    Component: lazy(() => import("../services/ServicesPage")),
  },
  {
    path: "parameters",
    title: "Parameters",
    icon: Braces,
    role: "VIEWER",
    Component: lazy(() => import("../parameters/ParametersPage")),
  },
  {
    path: "summary",
    title: "Summary",
    icon: ListTree,
    role: "VIEWER",
    Component: lazy(() => import("../reports/SummaryPage")),
  },
  {
    path: "provenance",
    title: "Provenance",
    icon: Footprints,
    role: "OPERATOR",
    Component: lazy(() => import("../provenance/ProvenancePage")),
  },
  {
    path: "bulletins",
    title: "Bulletins",
    icon: MessageSquareWarning,
    role: "VIEWER",
    Component: lazy(() => import("../reports/BulletinsPage")),
  },
  {
    path: "counters",
    title: "Counters",
    icon: Hash,
    role: "VIEWER",
    Component: lazy(() => import("../reports/CountersPage")),
  },
  {
    path: "cluster",
    title: "Cluster",
    icon: Network,
    role: "VIEWER",
    Component: lazy(() => import("../cluster/ClusterPage")),
  },
  {
    path: "access",
    title: "Access",
    icon: KeyRound,
    role: "VIEWER",
    Component: lazy(() => import("../access/AccessPage")),
  },
  {
    path: "audit",
    title: "Audit log",
    icon: ScrollText,
    role: "EDITOR",
    Component: lazy(() => import("../access/AuditPage")),
  },
];
