import { useCallback, useSyncExternalStore } from "react";
import { answer, api, hasStatus, urlOf } from "../api/client";
import type { Statistics } from "../api/types";
import { notifyFailure } from "../widgets/notify";
import { Board } from "./board";
import { loadCatalog } from "./catalog";
import { loadFlow, noticeRevision, useFlowState } from "./flow";
import { chooseNode } from "./node";
import { arrive, pause } from "./session";

const board = new Board();

/** Something about one element. The caller is drawn again only when that changes. */
export function useLive<T>(id: string | undefined, read: (board: Board) => T): T {
  return useSyncExternalStore(
    useCallback((listener: () => void) => board.subscribe(id, listener), [id]),
    () => read(board),
  );
}

export const useStep = (id: string) => useLive(id, () => board.steps.get(id));

export const useIsBusy = (id: string) => useLive(id, () => !!board.steps.get(id)?.activeCalls);

export const useQueue = (id: string) => useLive(id, () => board.queues.get(id));

export const useHistory = (id: string) => useLive(id, () => board.historyOf(id));

export const useBulletins = (id: string) => useLive(id, () => board.bulletinsOf(id));

/** All statistics. The caller is drawn again whenever any of them changes. */
export function useBoard(): Board {
  useLive(undefined, () => board.version);
  return board;
}

/** Starting and stopping leave the revision alone, so what others start shows only in the statistics. */
function noticeRunState({ steps }: Statistics, node: string | undefined) {
  const flipped = Object.entries(steps).filter(([id, step]) => board.steps.get(id)?.running === !step.running);
  if (flipped.length === 0) return;
  // One node's steps do not tell what is meant to run: the primary's stand still on the others.
  if (node) return void loadFlow().catch(notifyFailure);
  const running = new Set(useFlowState.getState().running);
  for (const [id, step] of flipped) step.running ? running.add(id) : running.delete(id);
  useFlowState.setState({ running });
}

/** Follows the server until the connection breaks or the signal ends it. */
async function followOnce(node: string | undefined, signal: AbortSignal) {
  await loadFlow();
  loadCatalog().catch(notifyFailure);
  const history = await answer(api.GET("/api/statistics/history", { params: { query: { node } } }));
  signal.throwIfAborted();
  board.recall(history);
  const clock = setInterval(() => board.advance(Date.now()), history.intervalSeconds * 1000);
  const stream = new EventSource(urlOf("/api/statistics/stream", { node }));
  stream.onmessage = ({ data }) => {
    const event: Statistics = JSON.parse(data);
    noticeRunState(event, node);
    board.merge(event);
    noticeRevision(event.revision).catch(notifyFailure);
  };
  await new Promise((resolve) => {
    stream.onerror = resolve;
    signal.onabort = resolve;
  });
  stream.close();
  clearInterval(clock);
}

/** Keeps the flow and its statistics current, across restarts of the server, until the signal ends it. */
export async function follow(node: string | undefined, signal: AbortSignal) {
  while (!signal.aborted) {
    await followOnce(node, signal).catch((failure) => {
      if (signal.aborted || hasStatus(failure, 0)) return;
      notifyFailure(failure);
      // The chosen node has left, or is down.
      if (hasStatus(failure, 404) || hasStatus(failure, 503)) chooseNode(undefined);
    });
    await arrive();
    await pause();
  }
}
