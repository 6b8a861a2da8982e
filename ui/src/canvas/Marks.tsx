import {
  Crown,
  Lightbulb,
  MessageSquareWarning,
  PencilLine,
  ShieldAlert,
  ShieldCheck,
  ShieldHalf,
  ShieldQuestionMark,
  TriangleAlert,
} from "lucide-react";
import type { BulletinView, ElementView } from "../api/types";
import { brief, words } from "../format";
import { useDraft } from "../state/drafts";
import { useFlow } from "../state/flow";
import { isError, within } from "../state/model";
import { RUN_STATES, type RunState } from "../state/status";
import { Tag } from "../widgets/Tag";
import classes from "./cards.module.css";

// These use the browser's own tooltips, which cost nothing on a canvas of hundreds of cards.

export function StateMark({ state, detail }: { state: RunState; detail?: string }) {
  const { label, tone, icon: Icon } = RUN_STATES[state];
  const title = detail ? `${label}: ${detail}` : label;
  return (
    <span className={classes.state} data-tone={tone} data-state={state} role="img" aria-label={label} title={title}>
      <Icon size={12} />
    </span>
  );
}

export function BulletinMark({ bulletins }: { bulletins: readonly BulletinView[] }) {
  const latest = bulletins.at(-1);
  if (!latest) return null;
  const has = (severity: string) => bulletins.some((bulletin) => bulletin.severity === severity);
  const tone = has("ERROR") ? "bad" : has("WARN") ? "warn" : "plain";
  return (
    <Tag tone={tone} icon={MessageSquareWarning} title={latest.message}>
      {brief(bulletins.length)}
    </Tag>
  );
}

export function ProblemMarks({ element }: { element: ElementView }) {
  const errors = element.problems.filter(isError);
  const advice = element.problems.filter((problem) => !isError(problem));
  const listed = (problems: typeof errors) =>
    problems.map(({ property, message }) => (property ? `${property}: ${message}` : message)).join("\n");
  return (
    <>
      {errors.length > 0 && (
        <Tag tone="warn" icon={TriangleAlert} title={listed(errors)}>
          {errors.length}
        </Tag>
      )}
      {advice.length > 0 && (
        <Tag icon={Lightbulb} title={listed(advice)}>
          {advice.length}
        </Tag>
      )}
    </>
  );
}

export function PrimaryMark({ options }: Pick<ElementView, "options">) {
  const isPrimaryOnly = options.Execution === "PRIMARY" || options["Scheduling Strategy"] === "PRIMARY_NODE_ONLY";
  return isPrimaryOnly && <Tag icon={Crown} title="Runs on the primary node only" />;
}

export function DraftMark({ id }: { id: string }) {
  return useDraft(id) && <Tag tone="accent" icon={PencilLine} title="Has changes that are not applied" />;
}

const GUARANTEES = {
  EXACTLY_ONCE: { tone: "good", icon: ShieldCheck },
  AT_LEAST_ONCE: { tone: "plain", icon: ShieldHalf },
  BEST_EFFORT: { tone: "warn", icon: ShieldAlert },
} as const;

/** Steps with errors could not be checked, and may yet change the guarantee. */
export const useIsProvisional = (element: ElementView) =>
  within(useFlow(), element).some((each) => each.kind === "PROCESSOR" && each.enabled && each.problems.some(isError));

export function GuaranteeMark({ element }: { element: ElementView }) {
  const isProvisional = useIsProvisional(element);
  if (!element.guarantee) return null;
  const { level, limits } = element.guarantee;
  return isProvisional ? (
    <Tag icon={ShieldQuestionMark} title="As far as it could be checked">
      {words(level)}?
    </Tag>
  ) : (
    <Tag {...GUARANTEES[level]} title={limits.join("\n")}>
      {words(level)}
    </Tag>
  );
}

/** How many of a group's processors are in each state. */
export function StateCounts({ states }: { states: ReadonlyMap<RunState, number> }) {
  return Object.entries(RUN_STATES).map(([state, { label, tone, icon: Icon }]) => {
    const count = states.get(state as RunState);
    return (
      count && (
        <span
          key={state}
          className={classes.count}
          data-tone={tone}
          data-state={state}
          title={`${count} ${label.toLowerCase()}`}
        >
          <Icon size={11} aria-label={label} /> {count}
        </span>
      )
    );
  });
}
