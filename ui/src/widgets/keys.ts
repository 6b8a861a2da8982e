const isApple = /Mac|iPhone|iPad/.test(navigator.userAgent);

const names: Record<string, string> = {
  mod: isApple ? "⌘" : "Ctrl",
  alt: isApple ? "⌥" : "Alt",
  shift: "Shift",
  Escape: "Esc",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
};

const partsOf = (keys: string) => keys.split(/\+(?=.)/);

/** The keys of a shortcut such as "mod+shift+Z", as they are printed on this machine's keyboard. */
export const keyNames = (keys: string) => partsOf(keys).map((key) => names[key] ?? key);

/** Shift is part of typing a sign such as "?", so there it is not compared. */
export function isPressed(keys: string, event: KeyboardEvent): boolean {
  const parts = partsOf(keys);
  const key = parts.at(-1) ?? "";
  return (
    event.key.toLowerCase() === key.toLowerCase() &&
    parts.includes("mod") === (event.ctrlKey || event.metaKey) &&
    parts.includes("alt") === event.altKey &&
    (/^[^A-Za-z]$/.test(key) || parts.includes("shift") === event.shiftKey)
  );
}
