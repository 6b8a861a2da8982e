import type { Values } from "./Canvas";
import { CHARGES, ChargesScene } from "./charges";
import { test as base, expect } from "./harness";

const test = base.extend<{ scene: ChargesScene }>({
  scene: async ({ folder }, use) => {
    const scene = new ChargesScene(folder);
    await use(scene);
    await scene.stop();
  },
});

const RECORDS: Values = { "Record Reader": { choose: "JSON in" }, "Record Writer": { choose: "JSON out" } };
const KAFKA: Values = { "Kafka Connection Service": { choose: "Kafka" } };

const place = (column: number, row: number) => ({ x: 220 + column * 176, y: 80 + row * 152 });

test("the charges flow is built from an empty canvas, and publishes what it consumes", async ({ scene, canvas }) => {
  async function terminate(...routes: string[]) {
    await canvas.tab("Routes");
    for (const route of routes) await canvas.panel.locator(`[aria-label="Terminate ${route}"]`).check();
  }

  async function addLookup(kind: string, column: number, pool: Values[string]) {
    await canvas.add("LookupRecord", `Look up ${kind}`, place(column, 3));
    const table = { "Database Connection Pooling Service": pool, "Table Name": `${kind}s`, "Lookup Key Column": kind };
    const service = { create: "DatabaseRecordLookupService", name: `${kind}s`, with: table };
    await canvas.fill({ ...RECORDS, "Lookup Service": service, "Result RecordPath": "/customer" });
    await canvas.addProperty("key", "/identifier");
    await canvas.apply();
  }

  await canvas.open();
  await canvas.tab("Settings");
  await canvas.fill({ Name: "Charges", "Execution Engine": { choose: "Stateless" } });
  await canvas.apply();

  await canvas.add("PartitionRecord", "Partition", place(1, 1));
  await canvas.fill({
    "Record Reader": { create: "JsonTreeReader", name: "JSON in" },
    "Record Writer": {
      create: "JsonRecordSetWriter",
      name: "JSON out",
      with: { "Output Grouping": { choose: "One Line Per Object" } },
    },
  });
  await canvas.addProperty("kind", "/kind");
  await terminate("original");
  await canvas.apply();

  await canvas.add("RouteOnAttribute", "Which kind", place(1, 2));
  for (const kind of ["account", "card"]) await canvas.addProperty(kind, `\${kind:equals('${kind}')}`);
  await canvas.apply();

  const database = { "Database Connection URL": scene.database, "Database Driver Class Name": "org.sqlite.JDBC" };
  await addLookup("account", 0, { create: "DBCPConnectionPool", name: "Database", with: database });
  await addLookup("card", 2, { choose: "Database" });

  await canvas.add("ConsumeKafka", "Consume", place(1, 0));
  const brokers = { "Bootstrap Servers": await scene.brokers };
  await canvas.fill({
    "Kafka Connection Service": { create: "Kafka3ConnectionService", name: "Kafka", with: brokers },
    "Group ID": "charges",
    Topics: "charges",
    "Auto Offset Reset": { choose: "earliest" },
    "Commit Offsets": { choose: "false" },
    "Processing Strategy": { choose: "RECORD" },
    ...RECORDS,
  });
  await canvas.apply();

  await canvas.add("PublishKafka", "Publish", place(1, 4));
  await canvas.fill({ ...KAFKA, ...RECORDS, "Topic Name": "charges-enriched" });
  await terminate("success");
  await canvas.apply();

  await canvas.add("PublishKafka", "Reject", place(4, 2));
  await canvas.fill({ ...KAFKA, "Topic Name": "charges-rejected", "Failure Strategy": { choose: "Rollback" } });
  await terminate("success", "failure");
  await canvas.apply();

  await canvas.connect("Consume", "Partition", ["success"]);
  await canvas.connect("Consume", "Reject", ["parse failure"]);
  await canvas.connect("Partition", "Which kind", ["success"]);
  await canvas.connect("Which kind", "Reject", ["unmatched"]);
  for (const kind of ["account", "card"]) {
    await canvas.connect("Which kind", `Look up ${kind}`, [kind]);
    await canvas.connect(`Look up ${kind}`, "Publish", ["success"]);
  }
  for (const step of ["Partition", "Look up account", "Look up card", "Publish"]) {
    await canvas.connect(step, "Reject", ["failure"]);
  }

  await canvas.area.click({ position: place(4, 0) });
  await canvas.tab("Overview");
  await expect(canvas.panel.getByText("Exactly once")).toBeVisible();
  await expect(canvas.panel.getByText("Needs attention")).toBeHidden();
  await scene.seeded;
  await canvas.button("Start all").click();

  const counters = canvas.panel.getByRole("region", { name: "Counters" });
  await expect(counters).toContainText(`Records Received from charges${CHARGES}`, { timeout: 60_000 });
  await expect(counters).toContainText(`Messages Sent to charges-enriched${CHARGES}`);
  await expect(counters).not.toContainText("charges-rejected");
});
