import { Ban, CircleAlert, LoaderCircle, type LucideIcon, Play, Square } from "lucide-react";
import type { ElementView, StepStatistics } from "../api/types";
import type { Tone } from "../widgets/Tag";
import type { Board } from "./board";
import { useFlow, useFlowState } from "./flow";
import { useBoard, useLive } from "./live";
import { isError, within } from "./model";

export const RUN_STATES = {
  running: { label: "Running", tone: "good", icon: Play },
  failing: { label: "Failing", tone: "bad", icon: CircleAlert },
  stopping: { label: "Stopping", tone: "warn", icon: LoaderCircle },
  stopped: { label: "Stopped", tone: "plain", icon: Square },
  invalid: { label: "Invalid", tone: "warn", icon: CircleAlert },
  disabled: { label: "Disabled", tone: "plain", icon: Ban },
} satisfies Record<string, { label: string; tone: Tone; icon: LucideIcon }>;

export type RunState = keyof typeof RUN_STATES;

export function runStateOf(step: ElementView, isMeantToRun: boolean, statistics?: StepStatistics): RunState {
  if (!step.enabled) return "disabled";
  if (step.problems.some(isError)) return "invalid";
  if (isMeantToRun) return statistics?.trouble ? "failing" : "running";
  return statistics?.activeCalls ? "stopping" : "stopped";
}

export function useRunState(step: ElementView): RunState {
  const isMeantToRun = useFlowState((state) => state.running.has(step.id));
  return useLive(step.id, (board) => runStateOf(step, isMeantToRun, board.steps.get(step.id)));
}

function totalsOf(elements: ElementView[], running: ReadonlySet<string>, board: Board) {
  const states = new Map<RunState, number>();
  const totals = {
    states,
    queued: 0,
    isHeldBack: false,
    bulletins: elements.flatMap(({ id }) => board.bulletinsOf(id)),
  };
  for (const element of elements) {
    const queue = board.queues.get(element.id);
    totals.queued += queue?.count ?? 0;
    totals.isHeldBack ||= (queue?.fill ?? 0) >= 1;
    if (element.kind !== "PROCESSOR") continue;
    const state = runStateOf(element, running.has(element.id), board.steps.get(element.id));
    states.set(state, (states.get(state) ?? 0) + 1);
  }
  return totals;
}

/** A group's figures, over all that it holds. */
export function useTotals(group: ElementView) {
  const running = useFlowState((state) => state.running);
  return totalsOf(within(useFlow(), group), running, useBoard());
}
