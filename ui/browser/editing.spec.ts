import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { FlowText } from "../src/api/types";
import { expect, test } from "./harness";

const NIFI_FILE = join(import.meta.dirname, "../../flow/src/test/resources/shop.json");

const CHAIN = `
name: Chain
parameters: {region: eu}
chain: [Tick, Stamp, Log]
steps:
  Tick: {GenerateFlowFile: , Run Schedule: 1 hour}
  Stamp: {UpdateAttribute: {stamp: first}}
  Log: {LogAttribute: , terminate: [success]}
`;

test("a deletion is undone, with its connections and settings", async ({ canvas }) => {
  await canvas.open(CHAIN);
  await canvas.card("Stamp").click({ button: "right" });
  await canvas.page.getByRole("menuitem", { name: "Delete" }).click();
  await expect(canvas.card("Stamp")).toBeHidden();
  await expect(canvas.queue("Tick -> Stamp")).toBeHidden();

  await canvas.button(/^Undo/).click();
  await expect(canvas.queue("Tick -> Stamp")).toBeVisible();
  await expect(canvas.queue("Stamp -> Log")).toBeVisible();
  await canvas.card("Stamp").click();
  await expect(canvas.panel.getByLabel("stamp", { exact: true })).toHaveText("first");
});

test("a NiFi file that is dropped on the canvas is imported, with a report", async ({ canvas, page }) => {
  await canvas.open();
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "shop.json"));
      return transfer;
    },
    await readFile(NIFI_FILE, "utf8"),
  );
  await canvas.area.dispatchEvent("drop", { dataTransfer, clientX: 500, clientY: 300 });
  await expect(canvas.dialog).toContainText("Imported shop.json");
  await expect(canvas.dialog).toContainText(/\d+ processors, \d+ connections/);
  await expect(canvas.dialog.getByRole("region", { name: "Not in Millrace" })).toContainText("Consume");
  await canvas.button("Done").click();

  await canvas.card("Shop").dblclick();
  await expect(page.getByRole("navigation", { name: "Groups" })).toHaveText("FlowShop");
  await expect(canvas.card("Read").getByTitle("Runs on the primary node only")).toBeVisible();
  await expect(canvas.area.getByTitle(/^Balanced across nodes/)).toBeVisible();
});

test("a running step is edited with completion and checking, and runs on", async ({ canvas, page }) => {
  await canvas.open(CHAIN, { start: true });
  await canvas.card("Stamp").click();
  const stamp = canvas.panel.getByLabel("stamp", { exact: true });
  await stamp.fill(`\${filename:shout()}`);
  await expect(canvas.panel.locator("[data-invalid]")).toBeVisible();
  await stamp.fill("");
  await stamp.pressSequentially(`\${filename:toUpp`);
  await page.getByRole("option", { name: /^toUpper/ }).click();
  await page.keyboard.type("}");
  await expect(canvas.panel.locator("[data-invalid]")).toBeHidden();
  await canvas.apply();

  await expect(canvas.card("Stamp").getByLabel("Running")).toBeVisible();
  await canvas.button("YAML").click();
  await expect(page.getByLabel("The flow as YAML")).toContainText(`\${filename:toUpper()}`);
});

test("the keyboard alone finds, runs, groups and connects", async ({ canvas, page, server }) => {
  async function pick(shortcut: string, name: string) {
    await page.keyboard.press(shortcut);
    await expect(canvas.dialog.getByRole("combobox")).toBeFocused();
    await page.keyboard.type(name);
    await page.keyboard.press("Enter");
  }

  await canvas.open(CHAIN);
  await pick("/", "Tick");
  await page.keyboard.press("Shift+R");
  await expect(canvas.queue("Tick -> Stamp")).toHaveText("success1");

  await page.keyboard.press("ArrowDown");
  await pick("c", "Stamp");
  await expect(canvas.area.getByLabel("Stamp → Stamp, connection")).toBeAttached();
  await page.keyboard.press("Control+z");

  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Control+g");
  await expect(canvas.card("Log")).toBeHidden();
  await page.keyboard.press("Enter");
  await expect(canvas.card("Log")).toBeVisible();
  const { text } = await server.call<FlowText>("GET", "/api/flow/text");
  expect(text).toContain("groups:");
});

test("steps are copied and pasted with their connections, and stay where they are dragged", async ({
  canvas,
  page,
}) => {
  await canvas.open(CHAIN);
  await canvas.card("Tick").click();
  await canvas.card("Stamp").click({ modifiers: ["Shift"] });
  await page.keyboard.press("Control+c");
  await expect(page.getByText("Copied 2 elements as YAML.")).toBeVisible();
  await page.keyboard.press("Control+v");
  await expect(canvas.area.getByText("UpdateAttribute")).toHaveCount(2);
  await expect(canvas.area.locator("[data-connection]")).toHaveCount(3);

  await canvas.card("Log").dragTo(canvas.area, { targetPosition: { x: 240, y: 800 }, steps: 4 });
  await expect(canvas.button("Undo: Move")).toBeVisible();
  const place = await canvas.card("Log").evaluate((card) => card.style.transform);
  await page.reload();
  await expect.poll(() => canvas.card("Log").evaluate((card) => card.style.transform)).toBe(place);
});

test("a parameter is made and used, and a schedule shows its firings", async ({ canvas, page }) => {
  await canvas.open(CHAIN);
  await page.getByRole("link", { name: "Parameters" }).click();
  await canvas.button("New parameter").click();
  await canvas.dialog.getByLabel("Name").fill("greeting");
  await canvas.dialog.getByLabel("Value").fill("hello");
  await canvas.button("Create").click();
  await page.getByRole("link", { name: "Canvas" }).click();

  await canvas.card("Tick").click();
  await canvas.fill({ "Custom Text": "#{greeting}" });
  await canvas.tab("Settings");
  await canvas.fill({ "Scheduling Strategy": { choose: "Cron driven" }, "Run Schedule": "0 30 8 * * ?" });
  await expect(canvas.panel.getByText("08:30:00")).toHaveCount(5);
  await canvas.apply();

  await page.getByRole("link", { name: "Parameters" }).click();
  await expect(page.getByRole("row", { name: /^greeting/ })).toContainText("Tick");
});
