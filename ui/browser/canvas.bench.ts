import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, test } from "./harness";

const COLUMNS = 25;
const ROWS = 20;
const OPENINGS = 5;
const PAN_FRAMES = 300;

/** Chains of steps side by side, each fed several times a second so that all statistics keep changing. */
function crowd(): string {
  const steps: Record<string, unknown> = {};
  const layout: Record<string, number[]> = {};
  for (let column = 0; column < COLUMNS; column++) {
    for (let row = 0; row < ROWS; row++) {
      const name = `Step ${column}.${row}`;
      const type = row === 0 ? { GenerateFlowFile: {}, "Run Schedule": "700 ms" } : { UpdateAttribute: { row } };
      const next = row + 1 < ROWS ? { routes: { success: `Step ${column}.${row + 1}` } } : { terminate: ["success"] };
      steps[name] = { ...type, ...next };
      layout[name] = [column * 320, row * 152];
    }
  }
  return `name: Crowd\nsteps: ${JSON.stringify(steps)}\nlayout: ${JSON.stringify(layout)}`;
}

const percentile = (values: number[], share: number) =>
  Math.round(values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)] ?? Number.NaN);

/** From the start of navigation, with nothing cached, until cards and the side panel are on screen. */
async function reportOpening(page: Page, what: string) {
  const browser = await page.context().newCDPSession(page);
  const times: number[] = [];
  for (let i = 0; i < OPENINGS; i++) {
    await browser.send("Network.clearBrowserCache");
    await page.reload({ waitUntil: "commit" });
    const usable = await page.waitForFunction(
      () => document.querySelector(".react-flow__node") && document.querySelector("[role=tab]") && performance.now(),
    );
    times.push(Number(await usable.jsonValue()));
  }
  console.log(`Opening ${what}: median ${percentile(times, 0.5)} ms, worst ${percentile(times, 1)} ms`);
}

/** Drags the canvas round in a circle, a step for each frame. */
async function reportPanning(page: Page, what: string) {
  const frames = await page.evaluate(async (count) => {
    const mouse = (type: string, angle: number) => {
      const at = { clientX: 600 + 400 * Math.cos(angle), clientY: 500 + 300 * Math.sin(angle) };
      document
        .querySelector(".react-flow__pane")
        ?.dispatchEvent(new MouseEvent(type, { ...at, bubbles: true, view: window }));
    };
    const times: number[] = [];
    mouse("mousedown", 0);
    for (let frame = 1, last = await new Promise(requestAnimationFrame); frame <= count; frame++) {
      mouse("mousemove", frame / 24);
      const now = await new Promise(requestAnimationFrame);
      times.push(now - last);
      last = now;
    }
    mouse("mouseup", count / 24);
    return times;
  }, PAN_FRAMES);
  const rate = Math.round((1000 * frames.length) / frames.reduce((sum, time) => sum + time));
  console.log(`Panning ${what}: ${rate} frames a second, 95% within ${percentile(frames, 0.95)} ms`);
}

test("opening the charges flow", async ({ canvas, page }) => {
  await canvas.open(await readFile(join(import.meta.dirname, "../../examples/charges/flow.yaml"), "utf8"));
  await reportOpening(page, "the charges flow");
});

test("500 running processors", async ({ canvas, page }) => {
  await canvas.open(crowd(), { start: true });
  await reportOpening(page, "500 running processors");
  await expect(page.getByTitle(`${COLUMNS * ROWS} running`)).toBeVisible();

  const viewport = page.locator(".react-flow__viewport");
  const before = await viewport.getAttribute("style");
  await reportPanning(page, "with all 500 in view");
  expect(await viewport.getAttribute("style")).not.toBe(before);

  await canvas.button(/^Search/).click();
  await canvas.dialog.getByRole("combobox").fill("Step 12.10");
  await page.keyboard.press("Enter");
  await expect(canvas.card("Step 12.10")).toContainText("/s");
  await reportPanning(page, "close enough to read the live figures");
});
