import { FileInput, Keyboard, Redo2, Search, Undo2 } from "lucide-react";
import { type Command, useCommands, useKeyboard } from "../state/commands";
import { redo, reload, undo, useFlow } from "../state/flow";
import type { Flow } from "../state/model";
import { showSearch } from "./FlowSearch";
import { showShortcuts } from "./Shortcuts";

export function globalCommands(flow: Flow) {
  const section = "Everywhere";
  return {
    search: { name: "Search", section, icon: Search, keys: ["mod+K", "/"], run: showSearch },
    undo: { name: "Undo", section, icon: Undo2, keys: ["mod+Z"], role: "EDITOR", enabled: !!flow.undo, run: undo },
    redo: {
      name: "Redo",
      section,
      icon: Redo2,
      keys: ["mod+shift+Z", "mod+Y"],
      role: "EDITOR",
      enabled: !!flow.redo,
      run: redo,
    },
    reload: { name: "Reload the flow from its file", section, icon: FileInput, role: "EDITOR", run: reload },
    shortcuts: { name: "Keyboard shortcuts", section, icon: Keyboard, keys: ["?"], run: showShortcuts },
  } satisfies Record<string, Command>;
}

export function useGlobalCommands() {
  useCommands(Object.values(globalCommands(useFlow())));
  useKeyboard();
}
