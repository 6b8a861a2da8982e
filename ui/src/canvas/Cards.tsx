import { Handle, type Node, type NodeProps, NodeResizer, Position } from "@xyflow/react";
import { Funnel, Layers } from "lucide-react";
import { type CSSProperties, memo, type ReactNode } from "react";
import type { ElementView } from "../api/types";
import { brief, exact } from "../format";
import { rateOf } from "../state/board";
import { useBulletins, useHistory, useStep } from "../state/live";
import { isStateless } from "../state/model";
import { useRunState, useTotals } from "../state/status";
import { VersionMark } from "../versions/VersionMark";
import { iconOf, typeOf } from "../widgets/icons";
import { Sparkline } from "../widgets/Sparkline";
import { Tag } from "../widgets/Tag";
import classes from "./cards.module.css";
import { useIsDetailed } from "./detail";
import type { Box } from "./geometry";
import { BulletinMark, DraftMark, GuaranteeMark, PrimaryMark, ProblemMarks, StateCounts, StateMark } from "./Marks";
import { canSend } from "./scene";

export type CardNode = Node<{ element: ElementView; box: Box }, "card">;

type Props = { element: ElementView };

function Heading({ element, type, children }: Props & { type: string; children?: ReactNode }) {
  const Icon = iconOf(element);
  return (
    <div className={classes.heading}>
      <span className={classes.icon}>
        <Icon size={17} />
      </span>
      <span className={classes.names} title={[element.name, element.comments].join("\n").trim()}>
        <b>{element.name}</b>
        <small>{type}</small>
      </span>
      {children}
    </div>
  );
}

function Rates({ id }: { id: string }) {
  const step = useStep(id);
  const history = useHistory(id);
  const rate = rateOf(step);
  return (
    <div className={classes.figures} title={step && `${exact(step.in)} FlowFiles in, ${exact(step.out)} out`}>
      <span data-idle={rate === 0 || undefined}>
        <b>{brief(rate)}</b>/s
      </span>
      {step?.lag !== undefined && (
        <span title="Messages that it has yet to consume">
          lag <b>{brief(step.lag)}</b>
        </span>
      )}
      {!!step?.failed && (
        <span data-tone="bad">
          <b>{brief(step.failed)}</b> failed
        </span>
      )}
      <Sparkline values={[...history, rate]} width={72} height={16} />
    </div>
  );
}

function Processor({ element }: Props) {
  const state = useRunState(element);
  const bulletins = useBulletins(element.id);
  return (
    <div className={classes.card} data-state={state} data-unknown={element.component?.known === false || undefined}>
      <div className={classes.marks}>
        <DraftMark id={element.id} />
        <PrimaryMark options={element.options} />
        <ProblemMarks element={element} />
        <BulletinMark bulletins={bulletins} />
      </div>
      <Heading element={element} type={typeOf(element)}>
        <StateMark state={state} />
      </Heading>
      <Rates id={element.id} />
    </div>
  );
}

/** A processor from afar: its name, on its state's colour. */
function DistantProcessor({ element }: Props) {
  return (
    <div className={classes.distant} data-state={useRunState(element)}>
      {element.name}
    </div>
  );
}

function Group({ element }: Props) {
  const { states, queued, isHeldBack, bulletins } = useTotals(element);
  return (
    <div className={`${classes.card} ${classes.group}`}>
      <div className={classes.marks}>
        <VersionMark group={element} />
        <DraftMark id={element.id} />
        <ProblemMarks element={element} />
        <BulletinMark bulletins={bulletins} />
      </div>
      <Heading element={element} type={isStateless(element) ? "Stateless group" : typeOf(element)} />
      <div className={classes.figures}>
        <StateCounts states={states} />
        {queued > 0 && (
          <Tag tone={isHeldBack ? "bad" : "accent"} icon={Layers} title={`${exact(queued)} queued`}>
            {brief(queued)}
          </Tag>
        )}
        <GuaranteeMark element={element} />
      </div>
    </div>
  );
}

function Port({ element }: Props) {
  const Icon = iconOf(element);
  const detail = element.problems[0]?.message;
  return (
    <div
      className={`${classes.card} ${classes.port}`}
      data-failure={element.options["Port Function"] === "FAILURE" || undefined}
    >
      <Icon size={14} />
      <b title={typeOf(element)}>{element.name}</b>
      <StateMark state={useRunState(element)} detail={detail} />
    </div>
  );
}

/** Only colours are taken from a flow's style, since other CSS could load or cover things. */
function tintOf({ style }: ElementView): CSSProperties | undefined {
  const colour = style["background-color"];
  return colour && CSS.supports("color", colour) ? ({ "--tint": colour } as CSSProperties) : undefined;
}

function Face({ element, isDetailed }: Props & { isDetailed: boolean }) {
  switch (element.kind) {
    case "PROCESSOR":
      return isDetailed ? <Processor element={element} /> : <DistantProcessor element={element} />;
    case "GROUP":
    case "REMOTE_GROUP":
      return <Group element={element} />;
    case "FUNNEL":
      return (
        <div className={`${classes.card} ${classes.funnel}`}>
          <Funnel size={18} />
        </div>
      );
    case "LABEL":
      return (
        <div
          className={classes.label}
          style={{ fontSize: Number.parseFloat(element.style["font-size"] ?? "") || undefined }}
        >
          {element.note?.text}
        </div>
      );
    default:
      return <Port element={element} />;
  }
}

const MemoFace = memo(Face);

export function Card({ data: { element, box }, selected, isConnectable }: NodeProps<CardNode>) {
  const isDetailed = useIsDetailed(box);
  const hasExit = isConnectable && isDetailed && canSend(element);
  return (
    <div className={classes.frame} style={tintOf(element)}>
      {element.kind === "LABEL" && <NodeResizer isVisible={selected && isConnectable} minWidth={64} minHeight={32} />}
      <MemoFace element={element} isDetailed={isDetailed} />
      {/* React Flow draws no line to a card without a handle. */}
      <Handle
        type="source"
        position={Position.Bottom}
        className={hasExit ? classes.exit : classes.noExit}
        title="Drag to connect"
      />
    </div>
  );
}
