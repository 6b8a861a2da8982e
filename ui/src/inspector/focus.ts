export const PANEL_BODY_ID = "panel-body";

/** Moves the focus to the side panel's first control, once the panel has been drawn. */
export function focusPanel() {
  requestAnimationFrame(() => {
    const controls = "input, select, textarea, [contenteditable]";
    const body = document.getElementById(PANEL_BODY_ID);
    (body?.querySelector<HTMLElement>(controls) ?? body)?.focus();
  });
}
