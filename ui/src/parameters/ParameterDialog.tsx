import { Checkbox, PasswordInput, SimpleGrid, Textarea, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { type ChangeEvent, useState } from "react";
import type { ContextView, ContextViewParameterView, ParameterChanges } from "../api/types";
import { plural } from "../format";
import { edit } from "../state/flow";
import { FormDialog } from "../widgets/FormDialog";
import { Notice } from "../widgets/Notice";

interface Props {
  context: ContextView;
  parameter?: ContextViewParameterView;
  onClose: () => void;
}

/** Changes a parameter, or makes one. */
export function ParameterDialog({ context, parameter, onClose }: Props) {
  const [name, setName] = useInputState(parameter?.name ?? "");
  const [changes, setChanges] = useState<ParameterChanges>({});
  const shown = { ...parameter, ...changes };
  const isTaken = !parameter && context.parameters.some((other) => other.name === name);
  const bind = (key: "value" | "description" | "env" | "file") => ({
    value: shown[key] ?? "",
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      setChanges({ ...changes, [key]: target.value }),
  });
  return (
    <FormDialog
      title={parameter ? "Parameter" : "New parameter"}
      action={parameter ? "Apply" : "Create"}
      size={520}
      disabled={!name.trim() || isTaken}
      onSubmit={() => edit([{ type: "setContext", name: context.name, parameters: { [name]: changes } }])}
      onClose={onClose}
    >
      <TextInput
        label="Name"
        data-autofocus={!parameter || undefined}
        disabled={!!parameter}
        error={isTaken && "There is one with this name."}
        value={name}
        onChange={setName}
      />
      {shown.sensitive ? (
        <PasswordInput
          label="Value"
          autoComplete="new-password"
          placeholder={parameter?.stored ? "Stored. Type to replace it" : undefined}
          {...bind("value")}
        />
      ) : (
        <Textarea label="Value" data-autofocus={!!parameter || undefined} autosize maxRows={12} {...bind("value")} />
      )}
      <Checkbox
        label="Sensitive: stored encrypted, and never shown again"
        checked={shown.sensitive ?? false}
        onChange={({ target }) => setChanges({ ...changes, sensitive: target.checked })}
      />
      <TextInput label="Description" {...bind("description")} />
      <SimpleGrid cols={2} spacing="sm">
        <TextInput label="Environment variable" description="Used if it is set" {...bind("env")} />
        <TextInput label="File" description="Otherwise used if it exists" {...bind("file")} />
      </SimpleGrid>
      {parameter?.overridden && <Notice tone="warn">The server's command line gives this parameter its value.</Notice>}
      {!!parameter?.users.length && (
        <Notice>It is used by {plural(parameter.users.length, "component")}. Those that run are restarted.</Notice>
      )}
    </FormDialog>
  );
}
