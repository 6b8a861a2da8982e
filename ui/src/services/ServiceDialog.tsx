import { TextInput } from "@mantine/core";
import { useState } from "react";
import type { ElementChanges, ElementView } from "../api/types";
import { ComponentPicker } from "../forms/ComponentPicker";
import { useEditing } from "../forms/editing";
import { PropertiesForm } from "../forms/PropertiesForm";
import { openDialog } from "../state/dialog";
import { edit } from "../state/flow";
import { FormDialog } from "../widgets/FormDialog";
import { typeOf } from "../widgets/icons";

interface Props {
  /** With an empty id if it is new. */
  service: ElementView;
  onCreated?: (id: string) => void;
  onClose: () => void;
}

function ServiceDialog({ service, onCreated, onClose }: Props) {
  const [draft, setDraft] = useState<ElementChanges>({});
  const editing = useEditing(service, draft, setDraft);
  const { id, groupId, component } = service;

  async function save() {
    if (id) return edit([{ type: "update", id, set: draft }]);
    const set = { ...draft, component: component?.type };
    const { refs } = await edit([{ type: "add", kind: "SERVICE", ref: "new", groupId, set }]);
    if (refs.new) onCreated?.(refs.new);
  }

  return (
    <FormDialog
      title={id ? typeOf(service) : `New ${typeOf(service)}`}
      action={id ? "Apply" : "Create"}
      size={520}
      disabled={!editing.change || (!!id && Object.keys(draft).length === 0)}
      onSubmit={save}
      onClose={onClose}
    >
      <TextInput
        label="Name"
        data-autofocus
        readOnly={!editing.change}
        value={editing.settings.name}
        onChange={({ target }) => editing.change?.({ name: target.value })}
      />
      <PropertiesForm editing={editing} />
    </FormDialog>
  );
}

export function editService(service: ElementView) {
  openDialog((close) => <ServiceDialog service={service} onClose={close} />);
}

export function createService(type: string, groupId: string, onCreated?: (id: string) => void) {
  const service: ElementView = {
    id: "",
    kind: "SERVICE",
    groupId,
    name: type,
    comments: "",
    style: {},
    options: {},
    enabled: true,
    problems: [],
    component: { type, known: true, properties: {}, sensitive: [], hidden: [] },
  };
  openDialog((close) => <ServiceDialog service={service} onCreated={onCreated} onClose={close} />);
}

/** Asks for a type of service, and then for its settings. */
export function chooseNewService(groupId: string) {
  openDialog((close) => (
    <ComponentPicker kind="SERVICE" onChoose={({ name }) => createService(name, groupId)} onClose={close} />
  ));
}
