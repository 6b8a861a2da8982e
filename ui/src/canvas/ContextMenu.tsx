import { Menu } from "@mantine/core";
import { Fragment } from "react";
import { type Command, isPermitted, perform } from "../state/commands";
import { Shortcut } from "../widgets/Shortcut";
import type { Point } from "./geometry";

export function ContextMenu({ at, sections, onClose }: { at: Point; sections: Command[][]; onClose: () => void }) {
  const offered = sections
    .map((commands) => commands.filter((command) => isPermitted(command) && command.enabled !== false))
    .filter((commands) => commands.length > 0);
  return (
    <Menu opened onClose={onClose} position="right-start" offset={2} width={230}>
      <Menu.Target>
        <span style={{ position: "fixed", left: at.x, top: at.y }} />
      </Menu.Target>
      <Menu.Dropdown>
        {offered.map((commands, index) => (
          <Fragment key={commands[0]?.name}>
            {index > 0 && <Menu.Divider />}
            {commands.map((command) => (
              <Menu.Item
                key={command.name}
                py={4}
                leftSection={<command.icon size={14} />}
                rightSection={<Shortcut keys={command.keys?.[0]} />}
                onClick={() => perform(command)}
              >
                {command.name}
              </Menu.Item>
            ))}
          </Fragment>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
