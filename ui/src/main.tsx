import "./theme.css";
import { MantineProvider } from "@mantine/core";
import { Notifications } from "@mantine/notifications";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { queries } from "./api/client";
import { App } from "./shell/App";
import { theme, themeVariables } from "./theme";

createRoot(document.getElementById("root") ?? document.body).render(
  <MantineProvider theme={theme} cssVariablesResolver={themeVariables} defaultColorScheme="auto">
    <QueryClientProvider client={queries}>
      <Notifications position="bottom-center" limit={3} />
      <App />
    </QueryClientProvider>
  </MantineProvider>,
);
