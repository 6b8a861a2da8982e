import {
  AlignCenterHorizontal,
  AlignCenterVertical,
  AlignHorizontalSpaceBetween,
  AlignVerticalSpaceBetween,
  ArrowDown,
  ArrowLeft,
  ArrowRight,
  ArrowUp,
  ClipboardPaste,
  Copy,
  CopyPlus,
  CornerLeftUp,
  FileUp,
  FolderInput,
  Group,
  Maximize,
  Network,
  Plus,
  Replace,
  Spline,
  SquareArrowOutUpRight,
  SquareDashed,
  SquareDashedMousePointer,
  Trash2,
  ZoomIn,
  ZoomOut,
} from "lucide-react";
import type { ElementChanges, ElementKind, ElementView } from "../api/types";
import { focusPanel } from "../inspector/focus";
import type { Command } from "../state/commands";
import { edit } from "../state/flow";
import { enter, reveal, select } from "../state/selection";
import { KINDS } from "../widgets/icons";
import { copy, paste } from "./clipboard";
import { chooseTarget } from "./connecting";
import { type Axis, align, type Box, distribute, GRID, type Point } from "./geometry";
import { chooseFile } from "./importing";
import { chooseGroup, chooseType, showPalette } from "./Palette";
import { canSend, isCard } from "./scene";
import { add, FIT, move, placing, type Stage, selectAdded, selectedBoxes, selectTowards, tidy } from "./stage";

const ARROWS = [
  { name: "up", key: "ArrowUp", icon: ArrowUp, x: 0, y: -1 },
  { name: "down", key: "ArrowDown", icon: ArrowDown, x: 0, y: 1 },
  { name: "left", key: "ArrowLeft", icon: ArrowLeft, x: -1, y: 0 },
  { name: "right", key: "ArrowRight", icon: ArrowRight, x: 1, y: 0 },
];

const idsOf = (elements: ElementView[]) => elements.map(({ id }) => id);

/** @param at where the new element goes, if the user has pointed somewhere */
export function addCommands(stage: Stage, at?: Point) {
  const common = { section: "Add", role: "EDITOR" } as const;
  const plain = (kind: ElementKind, key: string, set: ElementChanges) => ({
    ...common,
    name: `Add ${KINDS[kind].label.toLowerCase()}`,
    icon: KINDS[kind].icon,
    keys: [key],
    run: () => add(stage, kind, set, at),
  });
  return {
    processor: { ...common, name: "Add processor", icon: Plus, keys: ["A"], run: () => showPalette(stage, at) },
    group: plain("GROUP", "G", { name: "Group" }),
    input: plain("INPUT_PORT", "I", { name: "in" }),
    output: plain("OUTPUT_PORT", "O", { name: "out" }),
    funnel: plain("FUNNEL", "U", {}),
    label: plain("LABEL", "N", { text: "Note" }),
    file: { ...common, name: "Import a flow", icon: FileUp, run: () => chooseFile(stage, at) },
    paste: {
      ...common,
      name: "Paste",
      icon: ClipboardPaste,
      keys: ["mod+V"],
      run: async () => paste(stage, { text: await navigator.clipboard.readText() }, at),
    },
  } satisfies Record<string, Command>;
}

export function editCommands(stage: Stage, selected: ElementView[]) {
  const cards = selected.filter(isCard);
  const [only] = selected.length === 1 ? cards : [];
  const ids = idsOf(cards);
  const common = { section: "Edit", role: "EDITOR", enabled: cards.length > 0 } as const;
  return {
    connect: {
      ...common,
      name: "Connect to…",
      icon: Spline,
      keys: ["C"],
      enabled: !!only && canSend(only),
      run: () => only && chooseTarget(stage, only),
    },
    retype: {
      ...common,
      name: "Change the type…",
      icon: Replace,
      enabled: only?.kind === "PROCESSOR",
      run: () => only && chooseType(only),
    },
    copy: { ...common, name: "Copy", icon: Copy, keys: ["mod+C"], run: () => copy(ids) },
    duplicate: { ...common, name: "Duplicate", icon: CopyPlus, keys: ["mod+D"], run: () => paste(stage, { ids }) },
    enclose: {
      ...common,
      name: "Group these",
      icon: Group,
      keys: ["mod+G"],
      run: async () => selectAdded(stage, await edit([...placing(stage), { type: "enclose", ids }], "Group these")),
    },
    transfer: { ...common, name: "Move to group…", icon: FolderInput, keys: ["M"], run: () => chooseGroup(stage, ids) },
    remove: {
      ...common,
      name: "Delete",
      icon: Trash2,
      keys: ["Delete", "Backspace"],
      enabled: selected.length > 0,
      run: () => edit([{ type: "remove", ids: idsOf(selected) }]),
    },
  } satisfies Record<string, Command>;
}

export function arrangeCommands(stage: Stage, selected: ElementView[]) {
  const cards = selected.filter(isCard);
  const common = { section: "Arrange", role: "EDITOR" } as const;
  const moving = (how: typeof align, axis: Axis, least: number) => ({
    ...common,
    enabled: cards.length >= least,
    run: () => move(stage, new Map(how(selectedBoxes(stage), axis).map((box) => [box.id, box])), "Align"),
  });
  return {
    column: { name: "Align in a column", icon: AlignCenterVertical, keys: ["V"], ...moving(align, "x", 2) },
    row: { name: "Align in a row", icon: AlignCenterHorizontal, keys: ["H"], ...moving(align, "y", 2) },
    down: {
      name: "Space evenly down",
      icon: AlignVerticalSpaceBetween,
      keys: ["shift+V"],
      ...moving(distribute, "y", 3),
    },
    across: {
      name: "Space evenly across",
      icon: AlignHorizontalSpaceBetween,
      keys: ["shift+H"],
      ...moving(distribute, "x", 3),
    },
    layout: {
      ...common,
      name: "Lay out",
      icon: Network,
      keys: ["L"],
      enabled: stage.cards.length > 1,
      run: () => tidy(stage, cards.length > 1 ? cards : stage.cards),
    },
  } satisfies Record<string, Command>;
}

export function viewCommands({ view, group }: Stage, selected: ElementView[]) {
  const section = "View";
  const [only] = selected.length === 1 ? selected : [];
  return {
    open: {
      name: "Open",
      section,
      icon: SquareArrowOutUpRight,
      keys: ["Enter"],
      enabled: !!only,
      run: () => (only?.kind === "GROUP" ? enter(only.id) : focusPanel()),
    },
    leave: {
      name: "Leave the group",
      section,
      icon: CornerLeftUp,
      keys: ["alt+ArrowUp"],
      enabled: group.groupId !== undefined,
      run: () => reveal(group.id),
    },
    zoomOut: { name: "Zoom out", section, icon: ZoomOut, keys: ["-"], run: () => view.zoomOut() },
    zoomIn: { name: "Zoom in", section, icon: ZoomIn, keys: ["+", "="], run: () => view.zoomIn() },
    fit: { name: "Fit to the screen", section, icon: Maximize, keys: ["F"], run: () => view.fitView(FIT) },
  } satisfies Record<string, Command>;
}

/** What the keyboard needs in place of a mouse. */
export function pointerCommands(stage: Stage, selected: ElementView[]): Command[] {
  const section = "Select";
  const nudged = (by: Point) =>
    selectedBoxes(stage).map((box): [string, Box] => [
      box.id,
      { ...box, x: box.x + by.x * 2 * GRID, y: box.y + by.y * 2 * GRID },
    ]);
  return [
    {
      name: "Select all",
      section,
      icon: SquareDashedMousePointer,
      keys: ["mod+A"],
      run: () => select(stage.boxes.keys()),
    },
    { name: "Select nothing", section, icon: SquareDashed, keys: ["Escape"], run: () => select([]) },
    ...ARROWS.flatMap(({ name, key, icon, ...direction }): Command[] => [
      { name: `Go ${name}`, section, icon, keys: [key], run: () => selectTowards(stage, direction) },
      {
        name: `Move ${name}`,
        section: "Arrange",
        icon,
        keys: [`shift+${key}`],
        role: "EDITOR",
        enabled: selected.some(isCard),
        run: () => move(stage, new Map(nudged(direction))),
      },
    ]),
  ];
}
