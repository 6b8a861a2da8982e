import "@xyflow/react/base.css";
import { useLocalStorage, useWindowEvent } from "@mantine/hooks";
import { ReactFlowProvider, useReactFlow } from "@xyflow/react";
import { FileCode, PanelRight } from "lucide-react";
import { type DragEvent, lazy, Suspense, useMemo, useState } from "react";
import type { ElementView } from "../api/types";
import { Inspector } from "../inspector/Inspector";
import { togglePreview, usePreview } from "../preview/state";
import { useDebugCommands } from "../queues/commands";
import { type Command, isForFocus, isPermitted, perform, useCommands } from "../state/commands";
import { useElement, useFlow } from "../state/flow";
import { elementsOf } from "../state/model";
import { useRunCommands } from "../state/runCommands";
import { useGroupId, useSelection } from "../state/selection";
import { CommandButton } from "../widgets/CommandButton";
import { Fuse } from "../widgets/Fuse";
import { ContextMenu } from "./ContextMenu";
import classes from "./canvas.module.css";
import { paste } from "./clipboard";
import { addCommands, arrangeCommands, editCommands, pointerCommands, viewCommands } from "./commands";
import { EmptyState } from "./EmptyState";
import type { Point } from "./geometry";
import { importFile } from "./importing";
import { usePlacement } from "./placement";
import { Surface } from "./Surface";
import { sceneOf } from "./scene";
import { FIT, type Stage, VIEWPORT_ID } from "./stage";
import { TopBar } from "./TopBar";
import { YamlPanel } from "./YamlPanel";

const PreviewDock = lazy(() => import("../preview/PreviewDock"));

export function CanvasPage() {
  const flow = useFlow();
  const group = useElement(useGroupId());
  const ids = useSelection((selection) => selection.ids);
  const [showsYaml, setShowsYaml] = useLocalStorage({
    key: "millrace-yaml",
    defaultValue: false,
    getInitialValueInEffect: false,
  });
  const [showsPanel, setShowsPanel] = useState(true);
  const section = "View";
  const yaml: Command = { name: "YAML", section, icon: FileCode, keys: ["Y"], run: () => setShowsYaml(!showsYaml) };
  const panel: Command = {
    name: "Side panel",
    section,
    icon: PanelRight,
    keys: ["P"],
    run: () => setShowsPanel(!showsPanel),
  };
  const showsPreview = usePreview(({ isOpen }) => isOpen);
  useCommands([yaml, panel, togglePreview]);
  if (!group) return null;
  const selected = elementsOf(flow, ids).filter(({ groupId }) => groupId === group.id);
  return (
    <main className={classes.page}>
      <TopBar
        group={group}
        toggles={[
          [togglePreview, showsPreview],
          [yaml, showsYaml],
          [panel, showsPanel],
        ]}
      />
      <div className={classes.panes}>
        <div className={classes.stage}>
          <ReactFlowProvider key={group.id}>
            <Suspense>
              <GroupCanvas group={group} selected={selected} onOpen={() => setShowsPanel(true)} />
            </Suspense>
          </ReactFlowProvider>
          {showsPreview && (
            <Fuse>
              <Suspense>
                <PreviewDock selected={selected} />
              </Suspense>
            </Fuse>
          )}
        </div>
        {showsYaml && <YamlPanel />}
        {showsPanel && (
          <aside className={classes.panel} aria-label="Side panel">
            <Fuse key={selected[0]?.id}>
              <Inspector elements={selected.length > 0 ? selected : [group]} />
            </Fuse>
          </aside>
        )}
      </div>
    </main>
  );
}

function useStage(group: ElementView): Stage {
  const flow = useFlow();
  const view = useReactFlow();
  const scene = useMemo(() => sceneOf(flow, group), [flow, group]);
  const boxes = usePlacement(scene);
  return useMemo(() => ({ ...scene, boxes, view }), [scene, boxes, view]);
}

function GroupCanvas({ group, selected, onOpen }: { group: ElementView; selected: ElementView[]; onOpen: () => void }) {
  const stage = useStage(group);
  const [menuAt, setMenuAt] = useState<Point>();
  const { processor, paste: pasting, ...adding } = addCommands(stage);
  const editing = Object.values(editCommands(stage, selected));
  const { layout, ...aligning } = arrangeCommands(stage, selected);
  const { open, leave, ...zooming } = viewCommands(stage, selected);
  const opening = { ...open, run: () => [onOpen(), open.run()] };
  // No key starts or stops a whole group unless it has been selected.
  const running = Object.values(useRunCommands(selected));
  const debugging = useDebugCommands(selected, onOpen);
  const arranging = [...Object.values(aligning), layout];
  useCommands([
    ...[processor, ...Object.values(adding), pasting, ...editing, ...running, ...debugging, ...arranging],
    ...[...pointerCommands(stage, selected), opening, leave, ...Object.values(zooming)],
  ]);

  useWindowEvent("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (text && isPermitted(pasting) && !isForFocus(event)) perform({ run: () => paste(stage, { text }) });
  });

  function onDrop(event: DragEvent) {
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    const at = stage.view.screenToFlowPosition({ x: event.clientX, y: event.clientY });
    if (file && isPermitted(pasting)) perform({ run: () => importFile(stage, file, at) });
  }

  const menuSections = (at: Point) =>
    selected.length > 0
      ? [[opening], running, debugging, editing, selected.length > 1 ? arranging : []]
      : [Object.values(addCommands(stage, stage.view.screenToFlowPosition(at))), [layout, zooming.fit, leave]];

  return (
    <section
      id={VIEWPORT_ID}
      className={classes.viewport}
      aria-label="Canvas"
      tabIndex={-1}
      onDragOver={(event) => event.preventDefault()}
      onDrop={onDrop}
    >
      {isPermitted(processor) && (
        <div className={classes.tools} role="toolbar" aria-label="Add" aria-orientation="vertical">
          <CommandButton command={processor} tip="right" primary />
          {Object.values(adding).map((command) => (
            <CommandButton key={command.name} command={command} tip="right" />
          ))}
        </div>
      )}
      <Surface stage={stage} onOpen={() => perform(opening)} onMenu={setMenuAt} />
      {stage.cards.length === 0 && (
        <EmptyState add={processor} importFlow={adding.file} onFilled={() => stage.view.fitView(FIT)} />
      )}
      <div className={classes.zoom} role="toolbar" aria-label="View">
        {[...Object.values(zooming), ...(selected.length > 1 ? arranging : [layout])].map((command) => (
          <CommandButton key={command.name} command={command} tip="top" />
        ))}
      </div>
      {menuAt && <ContextMenu at={menuAt} sections={menuSections(menuAt)} onClose={() => setMenuAt(undefined)} />}
    </section>
  );
}
