import { Braces, type LucideIcon, Plug, Workflow } from "lucide-react";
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
];
