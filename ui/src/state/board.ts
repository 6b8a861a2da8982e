import type { BulletinView, QueueStatistics, Statistics, StatisticsHistory, StepStatistics } from "../api/types";

const BULLETIN_LIFE_MILLIS = 5 * 60_000;
const BULLETINS_EACH = 20;
const HISTORY_LENGTH = 60;
const NONE: readonly never[] = [];

type Listener = () => void;

/** One figure for any step: a source takes nothing in, and a sink may send nothing on. */
export const rateOf = (step: StepStatistics | undefined) => (step ? Math.max(step.inRate, step.outRate) : 0);

/**
 * The latest statistics. They change every second, so they are kept out of React's tree, and each listener hears only
 * of the one element that it shows.
 */
export class Board {
  readonly steps = new Map<string, StepStatistics>();
  readonly queues = new Map<string, QueueStatistics>();
  counters: Record<string, number> = {};
  /** Grows with every change. */
  version = 0;
  private readonly bulletins = new Map<string, readonly BulletinView[]>();
  private readonly histories = new Map<string, readonly number[]>();
  private readonly listeners = new Map<string | undefined, Set<Listener>>();

  /** @param id undefined to hear of everything */
  subscribe(id: string | undefined, listener: Listener) {
    const listeners = this.listeners.get(id) ?? new Set();
    this.listeners.set(id, listeners.add(listener));
    return () => {
      listeners.delete(listener);
    };
  }

  /** The oldest first. */
  bulletinsOf = (id: string) => this.bulletins.get(id) ?? NONE;

  /** A step's rate or a queue's depth, the oldest first. */
  historyOf = (id: string) => this.histories.get(id) ?? NONE;

  merge(event: Statistics) {
    const ids = [...Object.keys(event.steps), ...Object.keys(event.queues)];
    if (event.complete) {
      for (const map of [this.steps, this.queues, this.bulletins]) {
        ids.push(...map.keys());
        map.clear();
      }
    }
    for (const [id, step] of Object.entries(event.steps)) this.steps.set(id, step);
    for (const [id, queue] of Object.entries(event.queues)) this.queues.set(id, queue);
    for (const bulletin of event.bulletins) {
      const id = bulletin.componentId;
      this.bulletins.set(id, [...this.bulletinsOf(id), bulletin].slice(-BULLETINS_EACH));
      ids.push(id);
    }
    this.counters = event.complete ? event.counters : { ...this.counters, ...event.counters };
    this.publish(ids);
  }

  /** Starts the charts from what the server remembers. */
  recall({ steps, queues }: StatisticsHistory) {
    this.histories.clear();
    for (const [id, { inRate, outRate }] of Object.entries(steps)) {
      this.extend(
        id,
        outRate.map((out, i) => Math.max(out, inRate[i] ?? 0)),
      );
    }
    for (const [id, { count }] of Object.entries(queues)) this.extend(id, count);
    this.publish(this.histories.keys());
  }

  /** Ends an interval: the charts move on, and old bulletins go. */
  advance(now: number) {
    for (const [id, step] of this.steps) this.extend(id, [rateOf(step)]);
    for (const [id, queue] of this.queues) this.extend(id, [queue.count]);
    for (const [id, bulletins] of this.bulletins) {
      const recent = bulletins.filter((bulletin) => now - Date.parse(bulletin.time) < BULLETIN_LIFE_MILLIS);
      if (recent.length < bulletins.length) this.bulletins.set(id, recent);
    }
    this.publish(this.listeners.keys());
  }

  private extend(id: string, values: number[]) {
    const history = [...(this.histories.get(id) ?? [0]), ...values].slice(-HISTORY_LENGTH);
    if (history.some((value) => value > 0)) this.histories.set(id, history);
    else this.histories.delete(id);
  }

  private publish(ids: Iterable<string | undefined>) {
    this.version++;
    for (const id of new Set([...ids, undefined])) for (const listener of this.listeners.get(id) ?? NONE) listener();
  }
}
