import { Group, Text } from "@mantine/core";
import { offeredCommands } from "../state/commands";
import { openDialog } from "../state/dialog";
import { Dialog } from "../widgets/Dialog";
import { Section } from "../widgets/Section";
import { Shortcut } from "../widgets/Shortcut";
import classes from "./shell.module.css";

/** What is not a command, since it needs the mouse or a form. */
const GESTURES = [
  { section: "Select", name: "Select an area", keys: ["shift+drag"] },
  { section: "Select", name: "Add to the selection", keys: ["shift+click"] },
  { section: "Select", name: "Next step or connection", keys: ["Tab"] },
  { section: "In forms", name: "Apply", keys: ["mod+Enter"] },
  { section: "In forms", name: "Complete", keys: ["Ctrl+Space"] },
  { section: "In forms", name: "Back to the canvas", keys: ["Escape"] },
];

export function showShortcuts() {
  const shortcuts = [...offeredCommands(), ...GESTURES].filter(({ keys }) => keys);
  const sections = [...new Set(shortcuts.map(({ section }) => section))];
  openDialog((close) => (
    <Dialog onClose={close} title="Keyboard shortcuts" size={980}>
      <div className={classes.shortcuts}>
        {sections.map((section) => (
          <Section key={section} title={section}>
            <div>
              {shortcuts
                .filter((shortcut) => shortcut.section === section)
                .map(({ name, keys }) => (
                  <Group key={name} justify="space-between" wrap="nowrap" h={25}>
                    <Text>{name}</Text>
                    <Shortcut keys={keys?.[0]} />
                  </Group>
                ))}
            </div>
          </Section>
        ))}
      </div>
    </Dialog>
  ));
}
