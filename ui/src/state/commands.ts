import { useWindowEvent } from "@mantine/hooks";
import type { LucideIcon } from "lucide-react";
import { useEffect, useEffectEvent } from "react";
import type { Role } from "../api/types";
import { isPressed } from "../widgets/keys";
import { notifyFailure } from "../widgets/notify";
import { includes, useSession } from "./session";

/** Something that the user can do. Menus, buttons, the keyboard, the search and the shortcut sheet all work from these. */
export interface Command {
  name: string;
  /** Its heading in the shortcut sheet. */
  section: string;
  icon: LucideIcon;
  /** The first is the one that is shown. */
  keys?: string[];
  /** The lowest role that has it. */
  role?: Role;
  /** False while there is nothing for it to work on. */
  enabled?: boolean;
  run: () => unknown;
}

const sources = new Set<() => Command[]>();

export const isPermitted = (command: Command) =>
  includes(useSession.getState().session?.role, command.role ?? "VIEWER");

/** The user's commands on this page. */
export const offeredCommands = () => [...sources].flatMap((source) => source()).filter(isPermitted);

export async function perform(command: Pick<Command, "run">) {
  try {
    await command.run();
  } catch (failure) {
    notifyFailure(failure);
  }
}

/** Whether a key or the clipboard is meant for what has the focus, and not for the page. */
export const isForFocus = ({ target }: Event) =>
  document.querySelector("[role=dialog], [role=menu]") !== null ||
  (target instanceof Element &&
    target.closest("input, textarea, select, [contenteditable], [role=dialog], [role=menu]") !== null);

/** Keys such as Enter and the arrows have a meaning of their own on buttons and tabs. */
const isForControl = ({ target, key }: KeyboardEvent) =>
  target instanceof Element && target.closest("button, a, summary") !== null && /^(Enter|Arrow)/.test(key);

/** Offers these commands while the caller is on screen. */
export function useCommands(commands: Command[]) {
  const latest = useEffectEvent(() => commands);
  useEffect(() => {
    const source = () => latest();
    sources.add(source);
    return () => {
      sources.delete(source);
    };
  }, []);
}

export function useKeyboard() {
  useWindowEvent("keydown", (event) => {
    if (event.defaultPrevented || isForFocus(event) || isForControl(event)) return;
    const command = offeredCommands().find(
      ({ keys = [], enabled = true }) => enabled && keys.some((each) => isPressed(each, event)),
    );
    // Text that is selected is copied as text, and pasting arrives as an event of its own, with the clipboard in it.
    if (!command || isPressed("mod+V", event) || (isPressed("mod+C", event) && String(getSelection()))) return;
    event.preventDefault();
    perform(command);
  });
}
