import { Fragment, type ReactNode } from "react";
import { create } from "zustand";

type Render = (close: () => void) => ReactNode;

const useDialogs = create<{ key: number; render: Render }[]>(() => []);
let opened = 0;

/** Shows a dialog, which is a Dialog that calls `close` when it is done. */
export function openDialog(render: Render) {
  const dialog = { key: ++opened, render };
  useDialogs.setState((dialogs) => [...dialogs, dialog], true);
}

export function Dialogs() {
  const close = (key: number) => useDialogs.setState((dialogs) => dialogs.filter((each) => each.key !== key), true);
  return useDialogs().map(({ key, render }) => <Fragment key={key}>{render(() => close(key))}</Fragment>);
}
