import { expect, test } from "./harness";

const MARKUP = "<img src=x onerror=alert(1)>";

const orders = (content: string) => `
name: Orders
steps:
  Order:
    GenerateFlowFile: {Custom Text: '${content}', note: '${MARKUP}'}
    Run Schedule: 1 hour
    routes: {success: Check}
  Check:
    RouteOnContent: {Match Requirement: content must contain match, good: total}
    routes: {good: Book}
    terminate: [unmatched]
  Book:
    UpdateCounter: {Counter Name: booked}
    terminate: [success]`;

test("a bad record is found through provenance, and replayed into the mended flow", async ({ canvas, page }) => {
  await canvas.open(orders('{"amount": 42}'), { start: true });
  await canvas.visit("Provenance");
  await page.getByLabel("Event", { exact: true }).selectOption("Drop");
  const dropped = page.getByRole("row", { name: /Drop Check/ });
  await expect(async () => {
    await canvas.button("Search").click();
    await dropped.click({ timeout: 1000 });
  }).toPass();
  await expect(page.getByRole("complementary", { name: "Event" })).toContainText('"amount": 42');

  await canvas.button("Preview with this").click();
  const output = page.getByLabel("Output", { exact: true });
  await expect(output).toContainText("Check → unmatched");
  await canvas.fill({ good: "total|amount" });
  await expect(output).toContainText("Check → good");
  await canvas.apply();

  await page.goBack();
  await canvas.button("Replay").click();
  await canvas.button("Replay", canvas.dialog).click();
  await expect(page.getByRole("region", { name: "Lineage" }).getByRole("button", { name: /^Book/ })).toBeVisible();
  await canvas.visit("Counters");
  await expect(page.getByRole("row", { name: /^booked 1 / })).toBeVisible();
});

test("queued content with markup stays text, and the queue says why it is stuck", async ({ canvas, page }) => {
  await canvas.open(orders(MARKUP));
  await canvas.card("Order").click();
  await canvas.button("Run once", canvas.panel).click();
  await canvas.visit("Summary");
  await page.getByText("Queues", { exact: true }).click();
  await page.getByRole("row", { name: /^Order → Check/ }).click();
  await expect(canvas.panel).toContainText("Start it.");
  await canvas.panel.getByText(MARKUP).click();
  await expect(canvas.dialog.getByLabel("Content", { exact: true })).toHaveText(MARKUP);
  await expect(canvas.dialog.getByLabel("Attributes")).toContainText(MARKUP);
  await expect(page.locator("img[src=x]")).toHaveCount(0);

  await canvas.button("Close", canvas.dialog).click();
  await canvas.button("Empty the queue").click();
  await canvas.button("Empty", canvas.dialog).click();
  await expect(canvas.panel).toContainText("Nothing waits here");
});

test("a version is committed and rolled back", async ({ canvas }) => {
  await canvas.open(orders("first"));
  await canvas.tab("Versions");
  await canvas.button("Start version control").click();
  await canvas.button("Commit", canvas.dialog).click();
  await expect(canvas.panel).toContainText("Version 1");

  await canvas.card("Order").click();
  await canvas.fill({ "Custom Text": "second" });
  await canvas.apply();
  await canvas.area.click({ position: { x: 120, y: 20 } });
  await expect(canvas.panel.getByLabel("Local changes")).toContainText("second");
  await canvas.button("Commit", canvas.panel).click();
  await canvas.dialog.getByLabel("Comments").fill("Say second");
  await canvas.button("Commit", canvas.dialog).click();

  await canvas.button("Change to 1").click();
  await canvas.button("Change", canvas.dialog).click();
  await expect(canvas.panel).toContainText("v1 of 2");
  await canvas.card("Order").click();
  await expect(canvas.panel.getByLabel("Custom Text", { exact: true })).toHaveText("first");
});
