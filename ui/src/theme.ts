import { type CSSVariablesResolver, createTheme } from "@mantine/core";

const compact = { defaultProps: { size: "xs" } };

/** Mantine's controls, in the colours of theme.css and at the canvas's density. */
export const theme = createTheme({
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  fontFamilyMonospace: 'ui-monospace, "SF Mono", "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace',
  fontSizes: { xs: "12px", sm: "13px", md: "14px", lg: "16px", xl: "20px" },
  headings: {
    fontWeight: "600",
    sizes: { h1: { fontSize: "20px" }, h2: { fontSize: "15px" }, h3: { fontSize: "13px" } },
  },
  defaultRadius: 6,
  cursorType: "pointer",
  respectReducedMotion: true,
  primaryColor: "race",
  primaryShade: { light: 7, dark: 6 },
  colors: {
    race: [
      "#eaf3fb",
      "#d2e6f7",
      "#a9d0f2",
      "#8ac2f1",
      "#6db4f0",
      "#3d8fd3",
      "#2273b8",
      "#14609f",
      "#105086",
      "#0c406c",
    ],
    dark: [
      "#e3e8ed",
      "#a5afba",
      "#87929e",
      "#626e7b",
      "#3d4752",
      "#29313a",
      "#20262e",
      "#191e24",
      "#14181d",
      "#101418",
    ],
  },
  components: {
    Button: compact,
    Checkbox: compact,
    Switch: compact,
    SegmentedControl: compact,
    TextInput: compact,
    Textarea: compact,
    PasswordInput: compact,
    NativeSelect: compact,
    Select: compact,
    MultiSelect: compact,
    InputWrapper: { styles: { label: { fontWeight: 400, color: "var(--ink-soft)" }, description: { fontSize: 12 } } },
    Text: { defaultProps: { size: "sm" } },
    Anchor: { defaultProps: { size: "sm" } },
    Table: { defaultProps: { fz: "sm", verticalSpacing: 6, tabularNums: true, borderColor: "var(--line)" } },
    Tooltip: {
      defaultProps: { openDelay: 350, fz: "xs", multiline: true, maw: 340, events: { hover: true, focus: true } },
    },
    Menu: { defaultProps: { shadow: "md", transitionProps: { duration: 0 } } },
    Modal: {
      defaultProps: {
        radius: 10,
        overlayProps: { backgroundOpacity: 0.3 },
        transitionProps: { duration: 0 },
        closeButtonProps: { "aria-label": "Close" },
      },
      styles: { title: { fontSize: 15, fontWeight: 600 }, content: { border: "1px solid var(--line-strong)" } },
    },
  },
});

const shared = {
  "--mantine-color-body": "var(--surface)",
  "--mantine-color-text": "var(--ink)",
  "--mantine-color-dimmed": "var(--ink-faint)",
  "--mantine-color-placeholder": "var(--ink-faint)",
  "--mantine-color-default-border": "var(--line-strong)",
  "--mantine-color-anchor": "var(--accent)",
  "--mantine-color-error": "var(--bad)",
};

export const themeVariables: CSSVariablesResolver = () => ({ variables: {}, light: shared, dark: shared });
