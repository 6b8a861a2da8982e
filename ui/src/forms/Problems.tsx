import { Lightbulb, TriangleAlert } from "lucide-react";
import type { ProblemView } from "../api/types";
import { capitalized } from "../format";
import { isError } from "../state/model";
import { Notice } from "../widgets/Notice";
import type { Editing } from "./editing";

export function ProblemNotice({ problem }: { problem: ProblemView }) {
  const { property, message } = problem;
  return (
    <Notice tone={isError(problem) ? "warn" : "plain"} icon={isError(problem) ? TriangleAlert : Lightbulb}>
      {property ? `${property}: ${message}` : capitalized(message)}
    </Notice>
  );
}

/** @param shownElsewhere the settings whose fields show their own problems */
export function Problems({ editing, shownElsewhere = [] }: { editing: Editing; shownElsewhere?: string[] }) {
  return editing.checked.problems
    .filter(({ property = "" }) => !shownElsewhere.includes(property))
    .map((problem) => <ProblemNotice key={`${problem.property} ${problem.message}`} problem={problem} />);
}
