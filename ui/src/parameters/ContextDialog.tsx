import { MultiSelect, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useState } from "react";
import type { ContextView, Edit } from "../api/types";
import { edit, useFlow } from "../state/flow";
import { go } from "../state/location";
import { FormDialog } from "../widgets/FormDialog";

/** Changes a parameter context, or makes one. */
export function ContextDialog({ context, onClose }: { context?: ContextView; onClose: () => void }) {
  const flow = useFlow();
  const isFirst = flow.contexts.length === 0;
  const [name, setName] = useInputState(context?.name ?? (isFirst ? flow.elements.get(flow.rootId)?.name : "") ?? "");
  const [description, setDescription] = useInputState(context?.description ?? "");
  const [inherits, setInherits] = useState(context?.inherits ?? []);
  const others = flow.contexts.map((each) => each.name).filter((each) => each !== context?.name);

  async function save() {
    const rename = context && context.name !== name ? name : undefined;
    const edits: Edit[] = [{ type: "setContext", name: context?.name ?? name, rename, description, inherits }];
    if (isFirst) edits.push({ type: "update", id: flow.rootId, set: { parameterContext: name } });
    await edit(edits);
    go("parameters", { context: name });
  }

  return (
    <FormDialog
      title={context ? "Parameter context" : "New parameter context"}
      action={context ? "Apply" : "Create"}
      disabled={!name.trim() || others.includes(name)}
      onSubmit={save}
      onClose={onClose}
    >
      <TextInput
        label="Name"
        data-autofocus
        description={isFirst && "The outermost group gets this context. Other groups choose theirs in their settings."}
        error={others.includes(name) && "There is one with this name."}
        value={name}
        onChange={setName}
      />
      <TextInput label="Description" value={description} onChange={setDescription} />
      {others.length > 0 && (
        <MultiSelect
          label="Inherits from"
          description="The first that has a parameter gives it."
          data={others}
          value={inherits}
          onChange={setInherits}
        />
      )}
    </FormDialog>
  );
}
