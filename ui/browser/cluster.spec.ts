import { join } from "node:path";
import type { ClusterView } from "../src/api/types";
import { test as base, expect, Server } from "./harness";
import { Program } from "./Program";

const FLOW = `
name: Orders
steps:
  Order:
    GenerateFlowFile: {Custom Text: an order, Batch Size: 3}
    routes: {success: Book}
  Book:
    UpdateCounter: {Counter Name: booked}
    terminate: [success]`;

/** The browser calls the node "near" only. */
const test = base.extend({
  server: [
    async ({ folder }, use) => {
      const kafka = new Program(["kafka", "--port", "0", "--registry-port", "0"]);
      const brokers = await kafka.printed(/Brokers: +(\S+)\s/);
      const node = (name: string) => Server.start(join(folder, name), "--cluster", brokers, "--node-name", name);
      const near = await node("near");
      const far = await node("far");
      await expect
        .poll(async () => (await near.call<ClusterView>("GET", "/api/cluster")).nodes.map(({ state }) => state))
        .toEqual(["UP", "UP"]);
      await use(near);
      await Promise.all([near.program.stop(), far.program.stop()]);
      await kafka.stop();
    },
    { scope: "worker", timeout: 180_000 },
  ],
});

test("the canvas shows all nodes together, or the one that is chosen", async ({ canvas, page }) => {
  const totals = page.getByRole("region", { name: "Totals" });
  async function choose(node: RegExp) {
    await page.getByRole("combobox", { name: "Node" }).click();
    await page.getByRole("option", { name: node }).click();
  }

  await canvas.open(FLOW);
  await canvas.card("Order").click();
  await canvas.button("Run once", canvas.panel).click();
  await expect(totals).toContainText("6 queued");
  await choose(/^far/);
  await expect(totals).toContainText("3 queued");

  await canvas.visit("Summary");
  await page.getByText("Queues", { exact: true }).click();
  await page.getByRole("row", { name: /^Order → Book/ }).click();
  await canvas.button("Empty the queue").click();
  await expect(canvas.dialog).toContainText("on the chosen node");
  await canvas.button("Empty", canvas.dialog).click();
  await expect(canvas.panel).toContainText("Nothing waits here");

  await canvas.visit("Canvas");
  await expect(totals).not.toContainText("queued");
  await choose(/^near/);
  await expect(totals).toContainText("3 queued");
});
