import { NativeSelect, TextInput } from "@mantine/core";
import type { ElementView, PropertyView, ValueKind } from "../api/types";
import { CodeEditor } from "../editor/CodeEditor";
import type { Syntax } from "../editor/syntax";
import { ServiceInput } from "../services/ServiceInput";

const EXAMPLES: Partial<Record<ValueKind, string>> = { DURATION: "such as 30 sec", SIZE: "such as 10 MB" };
const BOOLEANS = ["true", "false"].map((value) => ({ value, label: value }));

export interface ValueProps {
  property: PropertyView;
  owner: ElementView;
  syntax: Syntax;
  /** Null if it is not set. */
  value: string | null;
  /** Whether the value stands for a secret that the server keeps. */
  isHidden?: boolean;
  invalid: boolean;
  autoFocus?: boolean;
  onChange?: (value: string | null) => void;
}

function ChoiceInput({ property, syntax, value, invalid, onChange }: ValueProps) {
  const choices = property.kind === "BOOLEAN" ? BOOLEANS : property.choices;
  const references = (syntax.parameters ?? []).map((name) => (/^[\w.-]+$/.test(name) ? `#{${name}}` : `#{'${name}'}`));
  const shown = value ?? property.defaultValue ?? "";
  const isListed = shown === "" || references.includes(shown) || choices.some((choice) => choice.value === shown);
  return (
    <NativeSelect
      aria-label={property.name}
      error={invalid}
      disabled={!onChange}
      value={shown}
      data-default={value === null || undefined}
      onChange={({ target }) => onChange?.(target.value === (property.defaultValue ?? "") ? null : target.value)}
      data={[
        ...(property.defaultValue === undefined ? [{ value: "", label: "Not set" }] : []),
        ...choices.map(({ value, label }) => ({ value, label })),
        ...(isListed ? [] : [shown]),
        ...(references.length > 0 ? [{ group: "Parameters", items: references }] : []),
      ]}
    />
  );
}

function SecretInput({ property, value, isHidden, invalid, onChange }: ValueProps) {
  const text = isHidden ? "" : (value ?? "");
  return (
    <TextInput
      aria-label={property.name}
      type={text.startsWith("#{") ? "text" : "password"}
      autoComplete="new-password"
      placeholder={isHidden ? "Stored. Type to replace it" : "A secret, or #{parameter}"}
      error={invalid}
      readOnly={!onChange}
      value={text}
      onChange={({ target }) => onChange?.(target.value || null)}
    />
  );
}

/** The control that fits a setting's kind. */
export function ValueInput(props: ValueProps) {
  const { property, syntax, value, invalid, autoFocus, onChange } = props;
  const isFixed = property.expressions !== "FLOWFILE";
  if (property.sensitive) return <SecretInput {...props} />;
  if (property.kind === "SERVICE") return <ServiceInput {...props} />;
  if (isFixed && (property.kind === "CHOICE" || property.kind === "BOOLEAN")) return <ChoiceInput {...props} />;
  return (
    <CodeEditor
      label={property.name}
      syntax={{ ...syntax, values: property.choices.map((choice) => choice.value) }}
      value={value ?? ""}
      placeholder={property.defaultValue ?? EXAMPLES[property.kind]}
      invalid={invalid}
      autoFocus={autoFocus}
      onChange={onChange && ((text) => onChange(text || null))}
    />
  );
}
