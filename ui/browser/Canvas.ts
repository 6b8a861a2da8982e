import { expect, type Locator, type Page } from "@playwright/test";
import type { Server } from "./harness";

/** What to do in a form's field: type text, choose an option, or make a service for it. */
export type Value = string | { choose: string } | { create: string; name: string; with?: Values };
export type Values = Record<string, Value>;

/** The canvas, as a user works it. */
export class Canvas {
  readonly area: Locator;
  readonly panel: Locator;
  /** The topmost one. */
  readonly dialog: Locator;

  constructor(
    readonly page: Page,
    private readonly server: Server,
  ) {
    this.area = page.locator("[aria-label=Canvas]:not(a)");
    this.panel = page.locator("[aria-label='Side panel']:not(button)");
    this.dialog = page.locator("[role=dialog]").last();
  }

  /** Opens the canvas on a flow given as YAML. */
  async open(flow = "name: Flow", options?: { start: boolean }) {
    await this.server.load(flow, options);
    await this.page.goto(this.server.url);
    await expect(this.panel.getByRole("tab").first()).toBeVisible();
  }

  async visit(name: string) {
    await this.page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name }).click();
  }

  card(name: string) {
    return this.area.locator(`[aria-roledescription=node][aria-label^="${name}, "]`);
  }

  /** A connection's label. Its id is "From -> To" in a flow that was written by hand. */
  queue(id: string) {
    return this.area.locator(`[data-connection="${id}"]`);
  }

  button(name: string | RegExp, within: Locator | Page = this.page) {
    return within.getByRole("button", { name, exact: true });
  }

  async tab(name: string) {
    await this.panel.getByRole("tab", { name, exact: true }).click();
  }

  /** Adds a processor, centred on a point of the canvas, and leaves it selected with its name not yet applied. */
  async add(type: string, name: string, position: { x: number; y: number }) {
    await this.area.click({ button: "right", position });
    await this.page.getByRole("menuitem", { name: "Add processor" }).click();
    await this.dialog.getByRole("combobox").fill(type);
    await this.dialog.getByText(type, { exact: true }).click();
    const field = this.panel.getByLabel("Name", { exact: true });
    await expect(field).toHaveValue(new RegExp(`^${type}`));
    await field.fill(name);
  }

  async fill(values: Values, form = this.panel, depth = 0) {
    for (const [name, value] of Object.entries(values)) {
      const field = form.locator(`[aria-label="${name}"]`);
      if (typeof value === "string") await field.fill(value);
      else if ("choose" in value) await field.selectOption({ label: value.choose });
      else {
        await field.selectOption({ label: `New ${value.create}…` });
        const dialog = this.page.locator("[role=dialog]").nth(depth);
        await dialog.getByLabel("Name", { exact: true }).fill(value.name);
        await this.fill(value.with ?? {}, dialog, depth + 1);
        await this.button("Create", dialog).click();
        await expect(dialog).toBeHidden();
      }
    }
  }

  async addProperty(name: string, value: string) {
    await this.fill({ "Name of a new property": name });
    await this.button("Add", this.panel).click();
    await this.fill({ [name]: value });
  }

  async apply() {
    await this.button("Apply", this.panel).click();
    await expect(this.panel.locator("footer")).toBeHidden();
  }

  /** Drags a connection from one card to another, and chooses its relationships if it is asked to. */
  async connect(from: string, to: string, routes?: string[]) {
    const connections = this.area.locator("[aria-label$=', connection']");
    const before = await connections.count();
    await this.card(from).getByTitle("Drag to connect").hover();
    await this.page.mouse.down();
    const target = await this.card(to).boundingBox();
    if (target) await this.page.mouse.move(target.x + target.width / 2, target.y + target.height / 2, { steps: 3 });
    await this.page.mouse.up();
    if (routes) {
      await expect(this.dialog).toBeVisible();
      for (const box of await this.dialog.locator("[aria-label=Relationships] input[type=checkbox]").all()) {
        await box.setChecked(routes.includes(await box.inputValue()));
      }
      await this.button("Connect", this.dialog).click();
    }
    await expect(connections).toHaveCount(before + 1);
  }
}
