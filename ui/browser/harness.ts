import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type APIRequestContext, test as base, expect, request } from "@playwright/test";
import type { FlowView, Statistics } from "../src/api/types";
import { Canvas } from "./Canvas";
import { Program } from "./Program";

export const PASSWORD = "a password for tests";

const SECRETS = { MILLRACE_ADMIN_PASSWORD: PASSWORD, MILLRACE_CLUSTER_SECRET: "a cluster's secret for tests" };

/** A real server on a free port. Tests set the scene through it, and then use only the browser. */
export class Server {
  private constructor(
    readonly program: Program,
    /** The one-time link that it printed. */
    readonly link: string,
    /** Signed in as admin. */
    readonly api: APIRequestContext,
  ) {}

  static async start(data: string, ...options: string[]) {
    const program = new Program(["serve", "--data", data, "--port", "0", ...options], SECRETS);
    const link = await program.printed(/(http\S+sign-in\S+)\s/);
    const server = new Server(program, link, await request.newContext({ baseURL: new URL(link).origin }));
    await server.call("POST", "/api/session", { user: "admin", password: PASSWORD });
    return server;
  }

  get url() {
    return new URL(this.link).origin;
  }

  async call<Answer>(method: string, path: string, data?: unknown): Promise<Answer> {
    const response = await this.api.fetch(path, { method, data });
    const text = await response.text();
    expect(response.ok(), text).toBe(true);
    return text && JSON.parse(text);
  }

  /** Makes this YAML the flow. What an earlier test left is stopped and dropped. */
  async load(text: string, { start = false } = {}) {
    const { rootId, elements } = await this.call<FlowView>("GET", "/api/flow");
    await this.call("POST", "/api/flow/terminate", { ids: [rootId] });
    const { queues } = await this.call<Statistics>("GET", "/api/statistics");
    for (const { id } of elements.filter((element) => queues[element.id]?.count)) {
      await this.call("DELETE", `/api/queues/${encodeURIComponent(id)}/flowfiles`);
    }
    await this.call("PUT", "/api/flow/text", { text: "name: Flow" });
    await this.call("PUT", "/api/flow/text", { text, start });
  }
}

interface Shared {
  /** A temporary folder. */
  folder: string;
  /** One server for all tests. */
  server: Server;
}

export const test = base.extend<{ canvas: Canvas }, Shared>({
  folder: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const folder = await mkdtemp(join(tmpdir(), "millrace-browser-"));
      await use(folder);
      await rm(folder, { recursive: true });
    },
    { scope: "worker" },
  ],

  server: [
    async ({ folder }, use) => {
      const server = await Server.start(join(folder, "data"));
      await use(server);
      await server.program.stop();
    },
    { scope: "worker" },
  ],

  /** A page that is signed in as admin. A script error, or anything that the content policy blocks, fails the test. */
  canvas: async ({ page, server }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
    page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
    await page.context().addCookies((await server.api.storageState()).cookies);
    await use(new Canvas(page, server));
    expect(faults).toEqual([]);
  },
});

export { expect };
