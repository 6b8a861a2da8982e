import { AudioLines, CircleQuestionMark, FlaskConical, Footprints, GitCommitVertical, List } from "lucide-react";
import type { ElementView } from "../api/types";
import { focusPanel } from "../inspector/focus";
import { showPreview } from "../preview/state";
import type { Command } from "../state/commands";
import { useQueue } from "../state/live";
import { go } from "../state/location";
import { isStep } from "../state/model";
import { useSelection } from "../state/selection";

/** The ways into the data of what is selected. */
export function useDebugCommands(selected: ElementView[], openPanel: () => void): Command[] {
  const [only] = selected.length === 1 ? selected : [];
  const isConnection = only?.kind === "CONNECTION";
  const holdsData = !!useQueue(only?.id ?? "")?.count;
  const common = { section: "Debug", role: "OPERATOR" } as const;
  const showing = (tab: string, enabled: boolean) => ({
    ...common,
    enabled,
    run() {
      openPanel();
      useSelection.setState({ tab });
      focusPanel();
    },
  });
  return [
    { ...showing("Queue", isConnection), name: "List the queue", icon: List, keys: ["Q"] },
    { ...showing("Tap", isConnection), name: "Tap", icon: AudioLines, keys: ["T"] },
    {
      ...showing("Status", holdsData),
      name: "Why is this stuck?",
      icon: CircleQuestionMark,
      keys: ["W"],
      role: "VIEWER",
    },
    { ...showing("Versions", only?.kind === "GROUP"), name: "Versions", icon: GitCommitVertical, role: "VIEWER" },
    {
      ...common,
      name: "Preview this step",
      icon: FlaskConical,
      enabled: only?.kind === "PROCESSOR",
      run: () => showPreview(true),
    },
    {
      ...common,
      name: "Provenance",
      icon: Footprints,
      keys: ["shift+P"],
      enabled: !!only && isStep(only),
      run: () => go("provenance", { component: only?.id }),
    },
  ];
}
