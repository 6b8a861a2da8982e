import { Ban, OctagonX, Play, Power, Square, StepForward } from "lucide-react";
import type { ElementView } from "../api/types";
import type { Command } from "./commands";
import { operate, setEnabled, useFlow, useFlowState } from "./flow";
import { useIsBusy } from "./live";
import { isRunnable, isStep, within } from "./model";

/** Starting, stopping and the like for these elements. A group stands for all that it holds. The keys need Shift, so that
 * typing outside a field stops nothing. */
export function useRunCommands(targets: ElementView[]) {
  const flow = useFlow();
  const running = useFlowState((state) => state.running);
  const ids = targets.filter(isRunnable).map(({ id }) => id);
  const steps = targets.flatMap((target) => within(flow, target)).filter(isStep);
  const switchable = targets.filter((target) => isStep(target) || target.kind === "SERVICE");
  const [only] = targets.length === 1 ? targets : [];
  const isIdleProcessor = only?.kind === "PROCESSOR" && only.enabled && !running.has(only.id);
  const isBusy = useIsBusy(isIdleProcessor ? only.id : "");
  const common = { section: "Run", role: "OPERATOR" } as const;
  const switching = (enabled: boolean) => ({
    ...common,
    keys: ["shift+D"],
    enabled: switchable.length > 0 && switchable.some((each) => each.enabled) !== enabled,
    run: () =>
      setEnabled(
        switchable.map(({ id }) => id),
        enabled,
      ),
  });
  return {
    start: {
      ...common,
      name: "Start",
      icon: Play,
      keys: ["shift+S"],
      enabled: steps.some((step) => step.enabled && !running.has(step.id)),
      run: () => operate("start", ids),
    },
    stop: {
      ...common,
      name: "Stop",
      icon: Square,
      keys: ["shift+X"],
      enabled: steps.some((step) => running.has(step.id)),
      run: () => operate("stop", ids),
    },
    once: {
      ...common,
      name: "Run once",
      icon: StepForward,
      keys: ["shift+R"],
      enabled: isIdleProcessor,
      run: () => operate("run-once", ids),
    },
    terminate: {
      ...common,
      name: "Terminate",
      icon: OctagonX,
      enabled: isIdleProcessor && isBusy,
      run: () => operate("terminate", ids),
    },
    enable: { name: "Enable", icon: Power, ...switching(true) },
    disable: { name: "Disable", icon: Ban, ...switching(false) },
  } satisfies Record<string, Command>;
}
