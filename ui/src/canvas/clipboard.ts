import { answer, api } from "../api/client";
import { plural } from "../format";
import { currentFlow, edit } from "../state/flow";
import { notify } from "../widgets/notify";
import type { Point } from "./geometry";
import { placing, type Stage, selectAdded } from "./stage";

/** What this page last copied. Pasting it by id keeps the secrets that the text leaves out. */
let copied: { text: string; ids: string[]; revision: number } | undefined;

/** Puts elements on the clipboard as YAML, for another canvas or a file. */
export async function copy(ids: string[]) {
  const { text, revision } = await answer(api.POST("/api/flow/clippings", { body: { ids } }));
  copied = { text, ids, revision };
  await navigator.clipboard.writeText(text);
  notify(`Copied ${plural(ids.length, "element")} as YAML.`);
}

export async function paste(stage: Stage, what: { text: string } | { ids: string[] }, position?: Point) {
  const own = "text" in what && what.text === copied?.text && copied.revision === currentFlow().revision;
  const source = own ? { ids: copied?.ids } : what;
  const change = await edit(
    [...placing(stage), { type: "paste", ...source, groupId: stage.group.id, position }],
    "Paste",
  );
  selectAdded(stage, change);
  if (change.notes.length > 0) notify(change.notes.join(" "));
}
