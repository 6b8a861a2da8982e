import { Button, Group, Menu, Text, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { Plus } from "lucide-react";
import { useState } from "react";
import type { PropertyView } from "../api/types";
import { useCatalog, useComponent } from "../state/catalog";
import { Prose } from "../widgets/Prose";
import { Section } from "../widgets/Section";
import { activeAmong } from "./draft";
import type { Editing } from "./editing";
import { Field } from "./Field";
import { Fields, isHidden, problemsOf } from "./Fields";
import { Problems } from "./Problems";
import { useSyntax } from "./syntax";

/** For a property that the catalog knows nothing of. */
const UNDECLARED: PropertyView = {
  name: "",
  help: "",
  kind: "TEXT",
  expressions: "NONE",
  required: false,
  sensitive: false,
  choices: [],
  conditions: [],
  services: [],
};

function NewProperty({ isTaken, onAdd }: { isTaken: (name: string) => boolean; onAdd: (name: string) => void }) {
  const [typed, setTyped] = useInputState("");
  const name = typed.trim();
  function add() {
    if (!name || isTaken(name)) return;
    onAdd(name);
    setTyped("");
  }
  return (
    <Group gap={6} align="start">
      <TextInput
        flex={1}
        aria-label="Name of a new property"
        placeholder="Name of a new property"
        value={typed}
        error={isTaken(name) && "There is one with this name."}
        onChange={setTyped}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          event.preventDefault();
          add();
        }}
      />
      <Button variant="default" leftSection={<Plus size={13} />} disabled={!name || isTaken(name)} onClick={add}>
        Add
      </Button>
    </Group>
  );
}

/** A processor's or a service's properties, generated from its settings. */
export function PropertiesForm({ editing }: { editing: Editing }) {
  const { saved, settings, change } = editing;
  const component = useComponent(saved.component?.type);
  const hasCatalog = useCatalog(Boolean);
  const syntaxOf = useSyntax(saved);
  const [newest, setNewest] = useState<string>();
  const { properties = {}, sensitive = [] } = settings;
  const declared = component?.properties ?? [];
  const active = activeAmong(declared, properties);
  const isDeclared = (name: string) => declared.some((property) => property.name === name);
  const own = Object.keys(properties).filter((name) => properties[name] !== null && !isDeclared(name));
  const template = component?.dynamic ?? UNDECLARED;
  const without = (name: string) => sensitive.filter((other) => other !== name);

  if (!hasCatalog) return null;
  return (
    <>
      {component && (
        <Text size="xs" c="var(--ink-soft)" title={component.help}>
          <Prose>{component.summary}</Prose>
        </Text>
      )}
      <Problems editing={editing} shownElsewhere={[...active.map(({ name }) => name), ...own]} />
      <Fields editing={editing} sheet="properties" properties={active} syntaxOf={syntaxOf} />
      {(component?.dynamic || own.length > 0) && (
        <Section title={component?.dynamicRoutes ? "Routes that you name" : "Properties that you name"}>
          {template.help && (
            <Text size="xs" c="dimmed">
              <Prose>{template.help}</Prose>
            </Text>
          )}
          {own.map((name) => (
            <Field
              key={name}
              property={{ ...template, name, help: "", sensitive: template.sensitive || sensitive.includes(name) }}
              owner={saved}
              syntax={syntaxOf(template)}
              value={properties[name] ?? ""}
              isHidden={isHidden(editing, name)}
              problems={problemsOf(editing, name)}
              autoFocus={name === newest}
              onChange={change && ((value) => change({ properties: { [name]: value ?? "" } }))}
              actions={
                <>
                  {!sensitive.includes(name) && (
                    <Menu.Item onClick={() => change?.({ sensitive: [...sensitive, name] })}>
                      Make it sensitive
                    </Menu.Item>
                  )}
                  <Menu.Item onClick={() => change?.({ properties: { [name]: null }, sensitive: without(name) })}>
                    Remove
                  </Menu.Item>
                </>
              }
            />
          ))}
          {change && component?.dynamic && (
            <NewProperty
              isTaken={(name) => isDeclared(name) || own.includes(name)}
              onAdd={(name) => {
                change({ properties: { [name]: "" } });
                setNewest(name);
              }}
            />
          )}
        </Section>
      )}
      {(component?.advanced || settings.annotationData) && (
        <Field
          property={component?.advanced ?? { ...UNDECLARED, name: "Advanced" }}
          owner={saved}
          syntax={{ language: "lines" }}
          value={settings.annotationData || null}
          problems={[]}
          onChange={change && ((value) => change({ annotationData: value ?? "" }))}
        />
      )}
    </>
  );
}
