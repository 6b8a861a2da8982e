import { Button, Tabs, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Layers, LogIn } from "lucide-react";
import { type KeyboardEvent, Suspense, useState } from "react";
import type { ElementChanges, ElementView } from "../api/types";
import { VIEWPORT_ID } from "../canvas/stage";
import { drafted } from "../forms/draft";
import { type Editing, useEditing } from "../forms/editing";
import { clearDraft, setDraft, useDraft } from "../state/drafts";
import { edit, useFlow, useFlowState } from "../state/flow";
import { isStep, titleOf } from "../state/model";
import { useRunCommands } from "../state/runCommands";
import { enter, select, useGroupId, useSelection } from "../state/selection";
import { includes, useRole } from "../state/session";
import { RUN_STATES, useRunState } from "../state/status";
import { CommandButton, WordedCommandButton } from "../widgets/CommandButton";
import { IconButton } from "../widgets/IconButton";
import { iconOf, typeOf } from "../widgets/icons";
import { Notice } from "../widgets/Notice";
import { Row } from "../widgets/Row";
import { Tag } from "../widgets/Tag";
import { PANEL_BODY_ID } from "./focus";
import classes from "./inspector.module.css";
import { tabs } from "./tabs";

const NO_CHANGES: ElementChanges = {};
const FORM_ID = "panel-form";

function RunButtons({ targets }: { targets: ElementView[] }) {
  const { start, stop, once, terminate, enable, disable } = useRunCommands(targets);
  const lesser = [enable, disable, once, terminate];
  return (
    <>
      {lesser.map((command) => command.enabled && <CommandButton key={command.name} command={command} />)}
      {[start, stop].map((command) => command.enabled && <WordedCommandButton key={command.name} command={command} />)}
    </>
  );
}

function StateTag({ step }: { step: ElementView }) {
  const { label, tone } = RUN_STATES[useRunState(step)];
  return <Tag tone={tone}>{label}</Tag>;
}

function Header({ editing: { saved, settings, change } }: { editing: Editing }) {
  const flow = useFlow();
  const isOnCanvas = useGroupId() === saved.id;
  const Icon = iconOf(saved);
  const hasName = saved.kind !== "FUNNEL" && saved.kind !== "LABEL";
  return (
    <header className={classes.header}>
      <Icon size={18} />
      <div>
        <input
          aria-label="Name"
          form={FORM_ID}
          readOnly={!change || !hasName}
          placeholder={titleOf(flow, saved)}
          value={hasName ? settings.name : ""}
          onChange={({ target }) => change?.({ name: target.value })}
        />
        <p>
          <span>{saved.id === flow.rootId ? "Flow" : typeOf(saved)}</span>
          {isStep(saved) && <StateTag step={saved} />}
        </p>
      </div>
      {!isOnCanvas && <RunButtons targets={[saved]} />}
      {!isOnCanvas && saved.kind === "GROUP" && (
        <IconButton label="Open the group" icon={LogIn} onClick={() => enter(saved.id)} />
      )}
    </header>
  );
}

/** Whether the element's settings have changed under a draft, which only someone else or an undo can have done. */
function useIsOvertaken(element: ElementView, hasDraft: boolean): boolean {
  const saved = JSON.stringify(drafted(element, NO_CHANGES));
  const [base, setBase] = useState(saved);
  if (!hasDraft && base !== saved) setBase(saved);
  return hasDraft && base !== saved;
}

function ElementPanel({ element }: { element: ElementView }) {
  const { id } = element;
  const role = useRole();
  const draft = useDraft(id);
  const editing = useEditing(element, draft ?? NO_CHANGES, (changed) => setDraft(id, changed));
  const isRunning = useFlowState(({ running }) => running.has(id));
  const isOvertaken = useIsOvertaken(element, !!draft);
  const offered = tabs.filter((tab) => tab.kinds.includes(element.kind) && includes(role, tab.role ?? "VIEWER"));
  const asked = useSelection((selection) => selection.tab);
  const tab = offered.find(({ name }) => name === asked) ?? offered[0];
  const applying = useMutation({
    mutationFn: (set: ElementChanges) => edit([{ type: "update", id, set }]),
    onSuccess: (_, set) => clearDraft(id, set),
  });

  function apply() {
    if (draft && !applying.isPending) applying.mutate(draft);
  }

  function onKeyDown(event: KeyboardEvent) {
    // Keys in a dialog that a field has opened also pass here, and are the dialog's.
    if (event.defaultPrevented || !event.currentTarget.contains(event.target as Node)) return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) apply();
    else if (event.key === "Escape") document.getElementById(VIEWPORT_ID)?.focus();
    else return;
    event.preventDefault();
  }

  const body = tab && (
    <Tabs.Panel value={tab.name} className={classes.body}>
      <Suspense>
        <tab.Component element={element} editing={editing} />
      </Suspense>
    </Tabs.Panel>
  );
  return (
    <Tabs
      className={classes.panel}
      value={tab?.name}
      onChange={(name) => useSelection.setState({ tab: name ?? undefined })}
      onKeyDown={onKeyDown}
    >
      <Header editing={editing} />
      <Tabs.List className={classes.tabs}>
        {offered.map(({ name }) => (
          <Tabs.Tab key={name} value={name}>
            {name}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <div className={classes.scroller} id={PANEL_BODY_ID} key={tab?.name} tabIndex={-1}>
        <form
          id={FORM_ID}
          onSubmit={(event) => {
            event.preventDefault();
            apply();
          }}
        >
          {tab?.edits && body}
        </form>
        {!tab?.edits && body}
      </div>
      {draft && (
        <footer className={classes.footer}>
          {applying.error && <Notice tone="bad">{applying.error.message}</Notice>}
          {isOvertaken && !applying.isPending && (
            <Notice tone="warn">
              This was changed elsewhere while you typed. Applying sets only what you changed.
            </Notice>
          )}
          <Text size="xs" c="dimmed" flex={1}>
            {isRunning ? "Applying restarts only this step." : "Not applied yet."}
          </Text>
          <Button variant="default" onClick={() => setDraft(id, NO_CHANGES)}>
            Discard
          </Button>
          <Button type="submit" form={FORM_ID} loading={applying.isPending}>
            Apply
          </Button>
        </footer>
      )}
    </Tabs>
  );
}

function SelectionPanel({ elements }: { elements: ElementView[] }) {
  const flow = useFlow();
  return (
    <div className={classes.panel}>
      <header className={classes.header}>
        <Layers size={18} />
        <Text component="div" fw={600} fz={15} flex={1} pl={6} pt={12}>
          {elements.length} selected
        </Text>
        <RunButtons targets={elements} />
      </header>
      <div className={classes.list}>
        {elements.slice(0, 200).map((element) => (
          <Row
            key={element.id}
            icon={iconOf(element)}
            name={titleOf(flow, element)}
            detail={typeOf(element)}
            onClick={() => select([element.id])}
          />
        ))}
      </div>
    </div>
  );
}

/** The side panel: what is selected, or else the group on the canvas. */
export function Inspector({ elements }: { elements: ElementView[] }) {
  const [only] = elements.length === 1 ? elements : [];
  return only ? <ElementPanel key={only.id} element={only} /> : <SelectionPanel elements={elements} />;
}
