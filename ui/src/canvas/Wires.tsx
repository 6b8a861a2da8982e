import { type Edge, EdgeLabelRenderer, type EdgeProps } from "@xyflow/react";
import { Scale } from "lucide-react";
import { memo } from "react";
import type { ElementView, QueueStatistics } from "../api/types";
import { brief, bytes, exact, words } from "../format";
import { useLive, useQueue } from "../state/live";
import type { Tone } from "../widgets/Tag";
import { useIsDetailed } from "./detail";
import { centre, type Point } from "./geometry";
import { ProblemMarks } from "./Marks";
import { type Line, pathThrough } from "./routing";
import { isBalanced, type Wire } from "./scene";
import classes from "./wires.module.css";

export type WireEdge = Edge<{ wire: Wire; line: Line }, "wire">;

export function toneOfQueue(queue: QueueStatistics | undefined): Tone {
  if (!queue?.count) return "plain";
  return queue.fill >= 1 ? "bad" : queue.fill >= 0.6 ? "warn" : "accent";
}

function balancingOf({ options }: ElementView): string {
  const attribute = options["Partitioning Attribute"];
  const strategy = words(options["Load Balance Strategy"] ?? "");
  const compression = words(options["Load Balance Compression"] ?? "DO_NOT_COMPRESS");
  return `Balanced across nodes: ${strategy}${attribute ? ` "${attribute}"` : ""}. ${compression}.`;
}

function describe({ count, bytes: size, fill, obstacle }: QueueStatistics): string {
  const pressure =
    fill >= 1 ? "Full: the step before it is held back." : `${Math.round(fill * 100)}% of its threshold.`;
  return `${exact(count)} queued, ${bytes(size)}. ${pressure} ${obstacle ?? ""}`;
}

function arrowhead(points: Point[]): string {
  const [before, tip] = points.slice(-2);
  if (!before || !tip) return "";
  const [x, y] = [Math.sign(tip.x - before.x), Math.sign(tip.y - before.y)];
  return `M${tip.x} ${tip.y}l${-8 * x + 4 * y} ${-8 * y + 4 * x}l${-8 * y} ${-8 * x}z`;
}

interface Props {
  wire: Wire;
  line: Line;
  selected?: boolean;
}

function Label({ wire: { id, connection, caption }, line, selected }: Props) {
  const queue = useQueue(id);
  const { x, y } = centre(line.label);
  return (
    <EdgeLabelRenderer>
      <div
        className={`${classes.label} nopan`}
        style={{ transform: `translate(${x}px, ${y}px) translate(-50%, -50%)` }}
        data-connection={id}
        data-selected={selected || undefined}
        data-tone={toneOfQueue(queue)}
      >
        {isBalanced(connection) && (
          <span title={balancingOf(connection)}>
            <Scale size={12} aria-label="Balanced" />
          </span>
        )}
        {caption && <span title={connection.link?.routes.join(", ") || caption}>{caption}</span>}
        {!!queue?.count && <b title={describe(queue)}>{brief(queue.count)}</b>}
        {!!queue?.count && <i style={{ width: `${Math.min(queue.fill, 1) * 100}%` }} />}
        <ProblemMarks element={connection} />
      </div>
    </EdgeLabelRenderer>
  );
}

function Drawing(props: Props) {
  const { id, side, caption, connection } = props.wire;
  const tone = useLive(id, (board) => toneOfQueue(board.queues.get(id)));
  const isFlowing = useLive(id, (board) => !!board.queues.get(id)?.rate);
  const isDetailed = useIsDetailed(props.line.label);
  // From the target backwards, so that the dashes of lines that merge fall on each other.
  const path = pathThrough(props.line.points.toReversed());
  const hasNews = tone !== "plain" || connection.problems.length > 0;
  return (
    <g className={classes.wire} data-side={side || undefined} data-flowing={isFlowing || undefined} data-tone={tone}>
      <path d={path} className={classes.reach} />
      <path d={path} className={classes.line} />
      <path d={arrowhead(props.line.points)} className={classes.head} />
      {(hasNews || (isDetailed && (caption || isBalanced(connection)))) && <Label {...props} />}
    </g>
  );
}

export const WireView = memo(
  ({ data, selected }: EdgeProps<WireEdge>) => data && <Drawing {...data} selected={selected} />,
  (a, b) => a.data === b.data && a.selected === b.selected,
);
