import { Box, Button, Menu, Stack, Text, Tooltip, UnstyledButton } from "@mantine/core";
import { Ellipsis, Info } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ProblemView, PropertyView } from "../api/types";
import { CodeEditor } from "../editor/CodeEditor";
import { capitalized } from "../format";
import { isError } from "../state/model";
import { Dialog, DialogFooter } from "../widgets/Dialog";
import { Prose } from "../widgets/Prose";
import classes from "./forms.module.css";
import { ValueInput, type ValueProps } from "./ValueInput";

const SHORT_KINDS = ["BOOLEAN", "INTEGER", "DECIMAL", "DURATION", "SIZE", "CHARSET"];
const CHOSEN_KINDS = ["BOOLEAN", "CHOICE", "SERVICE"];

const SCOPES = {
  NONE: "",
  ENVIRONMENT: "Takes expressions, but not attributes.",
  FLOWFILE: "Takes expressions, with the FlowFile's attributes.",
};

interface Props extends Omit<ValueProps, "invalid"> {
  problems: ProblemView[];
  /** More entries for its menu. */
  actions?: ReactNode;
}

function helpFor({ help, choices, defaultValue, expressions }: PropertyView, value: string | null): string {
  const chosen = choices.find((choice) => choice.value === (value ?? defaultValue));
  return [help, chosen?.help && `${chosen.label}: ${chosen.help}`, SCOPES[expressions]].filter(Boolean).join(" ");
}

function Faults({ problems }: { problems: ProblemView[] }) {
  return problems.map((problem) => (
    <p
      key={problem.message}
      className={classes.fault}
      data-points={/^\s*\^+$/m.test(problem.message) || undefined}
      data-tone={isError(problem) ? "bad" : "warn"}
    >
      {capitalized(problem.message)}
    </p>
  ));
}

/** One setting: its name, help, control and problems. */
export function Field({ problems, actions, ...input }: Props) {
  const { property, value, syntax, onChange } = input;
  const [isEnlarged, setEnlarged] = useState(false);
  const help = helpFor(property, value);
  const isText = !property.sensitive && !CHOSEN_KINDS.includes(property.kind);
  const isShort = SHORT_KINDS.includes(property.kind) && (value?.length ?? 0) <= 40;
  return (
    <div className={classes.field} data-short={isShort || undefined} data-set={value !== null || undefined}>
      <div className={classes.name}>
        <span>
          {property.name}
          {property.required && <i title="Required"> *</i>}
        </span>
        {help && (
          <Tooltip label={<Prose>{help}</Prose>} position="left" openDelay={100}>
            <Info size={13} />
          </Tooltip>
        )}
        <Menu position="bottom-end" withinPortal>
          <Menu.Target>
            <UnstyledButton aria-label={`More for ${property.name}`}>
              <Ellipsis size={14} />
            </UnstyledButton>
          </Menu.Target>
          <Menu.Dropdown maw={320}>
            {help && (
              <Menu.Label fw={400} c="var(--ink-soft)">
                <Prose>{help}</Prose>
              </Menu.Label>
            )}
            {isText && <Menu.Item onClick={() => setEnlarged(true)}>Open in a large editor</Menu.Item>}
            {onChange && !actions && (
              <>
                {isText && <Menu.Item onClick={() => onChange("")}>Set to empty text</Menu.Item>}
                <Menu.Item disabled={value === null} onClick={() => onChange(null)}>
                  {property.defaultValue === undefined ? "Unset" : "Restore the default"}
                </Menu.Item>
              </>
            )}
            {onChange && actions}
          </Menu.Dropdown>
        </Menu>
      </div>
      <ValueInput {...input} invalid={problems.some(isError)} />
      {value === "" && !actions && <p className={classes.fault}>Set to empty text.</p>}
      <Faults problems={problems} />
      {isEnlarged && (
        <Dialog onClose={() => setEnlarged(false)} title={property.name} size={920}>
          <Stack gap="xs">
            <Text c="dimmed">
              <Prose>{help}</Prose>
            </Text>
            <Box h="55vh">
              <CodeEditor
                label={property.name}
                syntax={syntax}
                value={value ?? ""}
                placeholder={property.defaultValue}
                onChange={onChange && ((text) => onChange(text || null))}
                tall
                autoFocus
              />
            </Box>
            <Faults problems={problems} />
            <DialogFooter>
              <Button onClick={() => setEnlarged(false)}>Done</Button>
            </DialogFooter>
          </Stack>
        </Dialog>
      )}
    </div>
  );
}
