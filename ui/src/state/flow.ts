import { create } from "zustand";
import { ApiError, answer, api, hasStatus } from "../api/client";
import type { Edit, FlowChange } from "../api/types";
import { notify } from "../widgets/notify";
import { changed, type Flow, indexed } from "./model";

interface FlowState {
  flow: Flow;
  /** The steps that are meant to run. */
  running: ReadonlySet<string>;
}

/** No page is shown before the flow has been loaded over this. */
const unloaded = indexed({ revision: -1, rootId: "", file: "", elements: [], contexts: [], running: [], problems: [] });

export const useFlowState = create<FlowState>(() => ({ flow: unloaded, running: new Set() }));

export const useFlow = () => useFlowState((state) => state.flow);

export const useElement = (id: string) => useFlowState((state) => state.flow.elements.get(id));

export const currentFlow = () => useFlowState.getState().flow;

let latestTask: Promise<unknown> = Promise.resolve();

/** Calls that read or change the revision take turns, so that quick edits never conflict with each other. */
function inTurn<T>(task: () => Promise<T>): Promise<T> {
  const result = latestTask.then(task, task);
  latestTask = result;
  return result;
}

async function load() {
  const view = await answer(api.GET("/api/flow"));
  useFlowState.setState({ flow: indexed(view), running: new Set(view.running) });
}

export const loadFlow = () => inTurn(load);

/** Catches up with a revision that the server has announced, unless it is this page's own. */
export function noticeRevision(revision: number) {
  return inTurn(async () => {
    if (revision <= currentFlow().revision) return;
    await load();
    notify("The flow was changed elsewhere. You now see the new version.", "changed elsewhere");
  });
}

/** Makes a call that changes the flow, based on the revision on screen. */
export function changeFlow(call: (revision: number) => Promise<FlowChange>): Promise<FlowChange> {
  return inTurn(async () => {
    const before = currentFlow();
    try {
      const change = await call(before.revision);
      // A call that names no revision can follow someone else's edit, which its answer then lacks.
      if (change.revision > before.revision + 1) await load();
      else useFlowState.setState({ flow: changed(before, change), running: new Set(change.running) });
      return change;
    } catch (failure) {
      if (hasStatus(failure, 409)) await load();
      if (currentFlow().revision === before.revision) throw failure;
      throw new ApiError(
        409,
        "Someone else changed the flow first. You now see their version: check it, and try again.",
      );
    }
  });
}

/** The edits take effect together, and one undo takes them back. */
export const edit = (edits: Edit[], description?: string) =>
  changeFlow((revision) => answer(api.POST("/api/flow/edits", { body: { revision, edits, description } })));

export const undo = () => changeFlow((revision) => answer(api.POST("/api/flow/undo", { body: { revision } })));

export const redo = () => changeFlow((revision) => answer(api.POST("/api/flow/redo", { body: { revision } })));

/** Runs what the flow's file says, after it was changed on disk. */
export const reload = () => changeFlow(() => answer(api.POST("/api/flow/reload")));

export const setEnabled = (ids: string[], enabled: boolean) =>
  changeFlow(() => answer(api.POST(enabled ? "/api/flow/enable" : "/api/flow/disable", { body: { ids } })));

/** A group stands for all that it holds. */
export function operate(action: "start" | "stop" | "run-once" | "terminate", ids: string[]) {
  return inTurn(async () => {
    const { running } = await answer(api.POST(`/api/flow/${action}`, { body: { ids } }));
    useFlowState.setState({ running: new Set(running) });
  });
}
