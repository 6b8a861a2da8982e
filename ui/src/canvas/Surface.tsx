import {
  Background,
  ConnectionMode,
  type EdgeChange,
  type FinalConnectionState,
  MiniMap,
  type NodeChange,
  ReactFlow,
  SelectionMode,
  type Viewport,
} from "@xyflow/react";
import { type FocusEvent, type MouseEvent as ReactMouseEvent, useEffect, useRef, useState } from "react";
import { perform } from "../state/commands";
import { select, useSelection } from "../state/selection";
import { useCan } from "../state/session";
import { Card, type CardNode } from "./Cards";
import { connect } from "./connecting";
import { LEGIBLE_ZOOM, useDetailFollowingView, useIsLegible } from "./detail";
import { type Box, centre, contains, GRID, grow, overlap, type Point } from "./geometry";
import { showPalette } from "./Palette";
import { canReceive } from "./scene";
import { FIT, move, type Stage, visibleArea } from "./stage";
import { useGraph } from "./useGraph";
import { type WireEdge, WireView } from "./Wires";

const NODE_TYPES = { card: Card };
const EDGE_TYPES = { wire: WireView };
const SNAP: [number, number] = [GRID, GRID];
const MULTI_SELECT_KEYS = ["Shift", "Control", "Meta"];
const NOTHING: ReadonlyMap<string, Box> = new Map();
/** From this many cards on, a map takes the place of the dotted ground, which costs a repaint in every frame. */
const CROWD = 40;

/** Where the user last looked in each group. */
const viewports = new Map<string, Viewport>();

interface Props {
  stage: Stage;
  onOpen: () => void;
  onMenu: (at: Point) => void;
}

function applySelection(changes: (NodeChange<CardNode> | EdgeChange<WireEdge>)[]) {
  const toggles = changes.filter((change) => change.type === "select");
  if (toggles.length === 0) return;
  const ids = new Set(useSelection.getState().ids);
  for (const { id, selected } of toggles) selected ? ids.add(id) : ids.delete(id);
  select(ids);
}

/** Tab moves the selection along with the focus. */
function selectFocused({ target }: FocusEvent) {
  const id = target.getAttribute("data-id");
  if (id !== null && target.matches(":focus-visible")) useSelection.setState({ ids: new Set([id]), sought: id });
}

/** Pans to the element that was asked for, unless it can be seen already. */
function useSeeking(stage: Stage) {
  const sought = useSelection((selection) => selection.sought);
  useEffect(() => {
    const box = stage.boxes.get(stage.wires.find(({ id }) => id === sought)?.target ?? sought ?? "");
    if (!box || !stage.view.viewportInitialized) return;
    useSelection.setState({ sought: undefined });
    const zoom = stage.view.getZoom() < LEGIBLE_ZOOM ? 0.8 : stage.view.getZoom();
    const isInView = contains(visibleArea(stage), box);
    if (!isInView || zoom > stage.view.getZoom()) stage.view.setCenter(centre(box).x, centre(box).y, { zoom });
  }, [sought, stage]);
}

/** Cards follow the mouse at once, and stay where they were dropped until the server has the move. */
function useDragging(stage: Stage) {
  const [dragged, setDragged] = useState(NOTHING);
  const latest = useRef(NOTHING);

  function show(boxes: ReadonlyMap<string, Box>) {
    latest.current = boxes;
    setDragged(boxes);
  }

  async function drop(boxes: ReadonlyMap<string, Box>) {
    await perform({ run: () => move(stage, boxes) });
    if (latest.current === boxes) show(NOTHING);
  }

  function onChanges(changes: NodeChange<CardNode>[]) {
    const boxes = new Map(latest.current);
    let outcome: "moved" | "dropped" | undefined;
    for (const change of changes) {
      const isMove = change.type === "position";
      if (!isMove && (change.type !== "dimensions" || change.resizing === undefined)) continue;
      const box = boxes.get(change.id) ?? stage.boxes.get(change.id);
      if (box) boxes.set(change.id, { ...box, ...(isMove ? change.position : change.dimensions) });
      outcome = (isMove ? change.dragging : change.resizing) === false ? "dropped" : "moved";
    }
    if (outcome) show(boxes);
    if (outcome === "dropped") drop(boxes);
  }

  return { dragged, onChanges };
}

/** The part of the canvas that pans and zooms. */
export function Surface({ stage, onOpen, onMenu }: Props) {
  const canEdit = useCan("EDITOR");
  const selection = useSelection((state) => state.ids);
  const { dragged, onChanges } = useDragging(stage);
  const { nodes, edges } = useGraph(stage, dragged, selection);
  const [start] = useState(() => ({ viewport: viewports.get(stage.group.id), isEmpty: nodes.length === 0 }));
  const isLegible = useIsLegible();
  useDetailFollowingView();
  useSeeking(stage);

  /** A connection can be dropped anywhere on a card; dropped on nothing, it leads to a new processor. */
  function onConnectEnd(event: MouseEvent | TouchEvent, { fromNode }: FinalConnectionState) {
    const source = stage.cards.find(({ id }) => id === fromNode?.id);
    const pointer = "changedTouches" in event ? event.changedTouches[0] : event;
    if (!source || !pointer) return;
    const at = stage.view.screenToFlowPosition({ x: pointer.clientX, y: pointer.clientY });
    const spot = { ...at, width: 0, height: 0 };
    const target = stage.cards.findLast(
      ({ id, kind }) => kind !== "LABEL" && overlap(grow(stage.boxes.get(id) ?? spot, GRID), spot),
    );
    if (!target) showPalette(stage, at, (added) => connect(source, added));
    else if (canReceive(target) && (target !== source || source.routing))
      perform({ run: () => connect(source, target) });
  }

  function openMenu(event: MouseEvent | ReactMouseEvent, under?: { id: string }) {
    event.preventDefault();
    if (under && !selection.has(under.id)) select([under.id]);
    onMenu({ x: event.clientX, y: event.clientY });
  }

  return (
    <ReactFlow<CardNode, WireEdge>
      nodes={nodes}
      edges={edges}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      onNodesChange={(changes) => {
        applySelection([...changes]);
        onChanges([...changes]);
      }}
      onEdgesChange={(changes) => applySelection([...changes])}
      onConnectEnd={onConnectEnd}
      onNodeDoubleClick={onOpen}
      onEdgeDoubleClick={onOpen}
      onNodeContextMenu={openMenu}
      onEdgeContextMenu={openMenu}
      onSelectionContextMenu={(event) => openMenu(event)}
      onPaneClick={() => select([])}
      onPaneContextMenu={(event) => {
        select([]);
        openMenu(event);
      }}
      onFocus={selectFocused}
      onMoveEnd={(_, viewport) => viewports.set(stage.group.id, viewport)}
      defaultViewport={start.viewport}
      fitView={!start.viewport && !start.isEmpty}
      fitViewOptions={FIT}
      minZoom={0.08}
      maxZoom={2}
      snapToGrid
      snapGrid={SNAP}
      nodesDraggable={canEdit}
      nodesConnectable={canEdit}
      nodeDragThreshold={3}
      connectionDragThreshold={10}
      connectOnClick={false}
      selectionMode={SelectionMode.Partial}
      multiSelectionKeyCode={MULTI_SELECT_KEYS}
      deleteKeyCode={null}
      panActivationKeyCode={null}
      disableKeyboardA11y
      zoomOnDoubleClick={false}
      elevateNodesOnSelect={false}
      elevateEdgesOnSelect={false}
      connectionMode={ConnectionMode.Loose}
      proOptions={{ hideAttribution: true }}
    >
      {isLegible && (nodes.length < CROWD ? <Background gap={3 * GRID} size={1.2} /> : <MiniMap pannable zoomable />)}
    </ReactFlow>
  );
}
