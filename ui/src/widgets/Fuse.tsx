import { Anchor, Box } from "@mantine/core";
import { Component, type ReactNode } from "react";
import { Notice } from "./Notice";

/** Keeps a fault in one part of the screen, such as code that could not be loaded, from blanking the rest. */
export class Fuse extends Component<{ children: ReactNode }, { fault?: unknown }> {
  state: { fault?: unknown } = {};

  static getDerivedStateFromError(fault: unknown) {
    return { fault };
  }

  render() {
    if (this.state.fault === undefined) return this.props.children;
    return (
      <Box p="md" flex={1}>
        <Notice tone="bad">
          This cannot be shown. {String(this.state.fault)}{" "}
          <Anchor component="button" type="button" size="xs" onClick={() => location.reload()}>
            Reload the page
          </Anchor>
        </Notice>
      </Box>
    );
  }
}
