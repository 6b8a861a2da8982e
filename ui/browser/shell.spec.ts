import type { FlowView } from "../src/api/types";
import { expect, PASSWORD, test } from "./harness";

const MARKUP = "<img src=x onerror=alert(1)>";
const FLOW = `steps: {Tick: {GenerateFlowFile: {Custom Text: hello}, comments: "${MARKUP}", terminate: [success]}}`;

test("a viewer signs in with a password, and can only look", async ({ page, server }) => {
  await server.load(FLOW);
  await server.call("POST", "/api/users", { name: "visitor", role: "VIEWER", password: PASSWORD });
  await page.goto(server.url);
  await page.getByLabel("User").fill("visitor");
  await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
  await page.getByRole("button", { name: "Sign in" }).click();

  await page.getByText("GenerateFlowFile").click();
  await expect(page.getByLabel("Custom Text", { exact: true })).toHaveAttribute("aria-readonly", "true");
  await expect(page.getByRole("button", { name: /^(Start|Add processor|Undo)/ })).toHaveCount(0);
});

test("the printed link signs in, and an example fills the empty canvas", async ({ page, server }) => {
  await server.load("name: Flow");
  await page.goto(server.link);
  await page.getByRole("button", { name: "First flow" }).click();
  await page.getByRole("button", { name: "Start all" }).click();
  await expect(page.getByTitle("5 running")).toBeVisible();
});

test("someone else's edit appears as text, and what was being typed is kept", async ({ canvas, page, server }) => {
  await canvas.open(FLOW);
  await canvas.card("Tick").click();
  await canvas.fill({ "Custom Text": "mine" });

  const { revision } = await server.call<FlowView>("GET", "/api/flow");
  await server.call("POST", "/api/flow/edits", {
    revision,
    edits: [{ type: "update", id: "Tick", set: { name: MARKUP } }],
  });
  await expect(page.getByText("The flow was changed elsewhere.")).toBeVisible();
  await expect(canvas.panel).toContainText("This was changed elsewhere while you typed.");
  await canvas.apply();
  await expect(canvas.area.getByText(MARKUP)).toBeVisible();
  await expect(canvas.panel.getByLabel("Custom Text", { exact: true })).toHaveText("mine");
});

test("the page says when the server cannot be reached, and recovers by itself", async ({ canvas, page }) => {
  await canvas.open(FLOW);
  await page.route("**/api/**", (route) => route.abort());
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("The server cannot be reached.");
  await page.unrouteAll();
  await expect(canvas.card("Tick")).toBeVisible();
  await expect(page.getByRole("alert")).toBeHidden();
});
