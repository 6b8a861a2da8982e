import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";

const JAR = resolve(import.meta.dirname, "../../cli/target/millrace.jar");
const JAVA = process.env.JAVA_HOME ? resolve(process.env.JAVA_HOME, "bin/java") : "java";
const JAVA_OPTIONS = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "--enable-native-access=ALL-UNNAMED"];

/** A running `millrace` command: the packaged one, or the program that MILLRACE names. */
export class Program {
  private readonly process: ChildProcessWithoutNullStreams;
  private readonly ended: Promise<unknown>;
  output = "";

  constructor(args: string[], environment: Record<string, string> = {}) {
    const options = { env: { ...process.env, ...environment } };
    this.process = process.env.MILLRACE
      ? spawn(process.env.MILLRACE, args, options)
      : spawn(JAVA, [...JAVA_OPTIONS, "-jar", JAR, ...args], options);
    // A test that times out never gets to stop it.
    const kill = () => this.process.kill();
    process.once("exit", kill);
    this.ended = once(this.process, "close").finally(() => process.off("exit", kill));
    for (const stream of [this.process.stdout, this.process.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        this.output += text;
      });
    }
  }

  /** Waits for output that matches, and gives the match's first group. */
  async printed(pattern: RegExp): Promise<string> {
    const failure = this.ended.then(() => new Error(`It ended before it printed ${pattern}:\n${this.output}`));
    for (;;) {
      const match = pattern.exec(this.output);
      if (match) return match[1] ?? match[0];
      const next = await Promise.race([once(this.process.stdout, "data"), failure]);
      if (next instanceof Error) throw next;
    }
  }

  async succeeded() {
    await this.ended;
    if (this.process.exitCode !== 0) throw new Error(`It ended with status ${this.process.exitCode}:\n${this.output}`);
  }

  async stop() {
    this.process.kill();
    await this.ended;
  }
}
