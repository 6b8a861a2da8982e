import { Button, Stack, Text } from "@mantine/core";
import { answer, api, upload } from "../api/client";
import type { ElementView, FlowChange } from "../api/types";
import { plural } from "../format";
import { ProblemList } from "../inspector/ProblemList";
import { perform } from "../state/commands";
import { openDialog } from "../state/dialog";
import { changeFlow } from "../state/flow";
import { isError } from "../state/model";
import { Dialog, DialogFooter } from "../widgets/Dialog";
import { shortType } from "../widgets/icons";
import { Notice } from "../widgets/Notice";
import { Section } from "../widgets/Section";
import type { Point } from "./geometry";
import { positionOf } from "./scene";
import { cornerFor, type Stage, selectAdded } from "./stage";

function ImportReport({ name, change, onClose }: { name: string; change: FlowChange; onClose: () => void }) {
  const ids = new Set(change.added);
  const added = change.elements.filter(({ id }) => ids.has(id));
  const count = (kind: ElementView["kind"]) => added.filter((element) => element.kind === kind).length;
  const invalid = added.filter(({ problems }) => problems.some(isError)).length;
  const missing = new Set(
    added.flatMap(({ component }) => (component?.known === false ? shortType(component.type) : [])),
  );
  return (
    <Dialog onClose={onClose} title={`Imported ${name}`} size={640}>
      <Stack gap="md">
        <Notice tone={invalid > 0 ? "warn" : "good"}>
          {plural(count("PROCESSOR"), "processor")}, {plural(count("CONNECTION"), "connection")} and{" "}
          {plural(count("SERVICE"), "service")}.{" "}
          {invalid > 0 ? `${plural(invalid, "element")} cannot run yet.` : "All of it can run."} Nothing has been
          started.
        </Notice>
        {missing.size > 0 && (
          <Section title="Not in Millrace">
            <Text>{[...missing].join(", ")}. These stay as placeholders, with their settings.</Text>
          </Section>
        )}
        <ProblemList elements={added} onReveal={onClose} />
        {change.notes.length > 0 && (
          <details open={invalid === 0}>
            <summary>{plural(change.notes.length, "note")} from the import</summary>
            {[...new Set(change.notes)].map((note) => (
              <Text key={note} size="xs" c="var(--ink-soft)" mt="xs" style={{ overflowWrap: "anywhere" }}>
                {note}
              </Text>
            ))}
          </details>
        )}
        <DialogFooter>
          <Button onClick={onClose}>Done</Button>
        </DialogFooter>
      </Stack>
    </Dialog>
  );
}

/** Adds a flow from NiFi or in YAML as a new group, and reports how that went. */
export async function importFile(stage: Stage, file: File, at?: Point) {
  const { x, y } = positionOf("GROUP", cornerFor(stage, "GROUP", at));
  const change = await changeFlow((revision) => {
    const query = { name: file.name, groupId: stage.group.id, x, y, revision };
    return answer(api.POST("/api/flow/imports", { params: { query }, ...upload(file) }));
  });
  selectAdded(stage, change);
  openDialog((close) => <ImportReport name={file.name} change={change} onClose={close} />);
}

export function chooseFile(stage: Stage, at?: Point) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: ".json,.xml,.gz,.yaml,.yml" });
  input.onchange = () => {
    const [file] = input.files ?? [];
    if (file) perform({ run: () => importFile(stage, file, at) });
  };
  input.click();
}
