import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Program } from "./Program";

export const CHARGES = 500;

const KINDS = ["account", "card"];
const TOPICS = ["charges", "charges-enriched", "charges-rejected"];

/** A real broker with charges in it, and a database of their customers. */
export class ChargesScene {
  private readonly kafka = new Program([
    ...["kafka", "--port", "0", "--registry-port", "0"],
    ...TOPICS.flatMap((topic) => ["--topic", `${topic}:2`]),
  ]);
  readonly brokers = this.kafka.printed(/Brokers: +(\S+)\s/);
  readonly database: string;
  /** The data goes in while the test builds its flow. */
  readonly seeded: Promise<void>;

  constructor(folder: string) {
    this.database = `jdbc:sqlite:${join(folder, "customers.db")}`;
    this.seeded = this.seed(folder);
  }

  private async seed(folder: string) {
    const statements = KINDS.map(
      (kind) => `CREATE TABLE ${kind}s AS SELECT '42' AS ${kind}, 'Ada' AS name, 'gold' AS tier`,
    );
    const charges = Array.from({ length: CHARGES }, (_, id) =>
      JSON.stringify({ id, kind: KINDS[id % 2], identifier: "42" }),
    );
    await writeFile(join(folder, "customers.sql"), statements.join("\n"));
    await writeFile(join(folder, "charges.jsonl"), charges.join("\n"));
    const parameters = [`folder=${folder}`, `brokers=${await this.brokers}`, `db.url=${this.database}`];
    const flow = join(import.meta.dirname, "seed.yaml");
    await new Program(["run", flow, "--until-idle", "--data", join(folder, "seed"), ...parameters]).succeeded();
  }

  stop() {
    return this.kafka.stop();
  }
}
