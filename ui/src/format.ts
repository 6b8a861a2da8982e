const whole = new Intl.NumberFormat("en-US");
const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });
const small = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 2 });
const clock = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium", hourCycle: "h23" });
const precise = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  second: "2-digit",
  fractionalSecondDigits: 3,
  hourCycle: "h23",
});

/** Every digit: 12,345. */
export const exact = (value: number) => whole.format(value);

/** Three digits at most: 12.3K. */
export const brief = (value: number) => (value < 10 ? small : compact).format(value < 0.01 ? 0 : value);

export const plural = (count: number, noun: string) => `${exact(count)} ${noun}${count === 1 ? "" : "s"}`;

/** In powers of 1,024, as in flows. */
export function bytes(count: number): string {
  const units = ["B", "KB", "MB", "GB", "TB"];
  const power = Math.min(Math.max(Math.floor(Math.log2(count) / 10), 0), units.length - 1);
  const scaled = count / 1024 ** power;
  return `${scaled.toFixed(power > 0 && scaled < 100 ? 1 : 0)} ${units[power]}`;
}

/** A length of time in its largest unit. */
export function duration(millis: number): string {
  const units = [
    ["d", 86_400_000],
    ["h", 3_600_000],
    ["min", 60_000],
    ["s", 1000],
  ] as const;
  const [name, size] = units.find(([, each]) => millis >= each) ?? ["ms", 1];
  return `${Math.round(millis / size)} ${name}`;
}

/** Date and time, in the browser's zone. */
export const moment = (instant: string | number) => clock.format(new Date(instant));

export const timeOfDay = (instant: string) => new Date(instant).toLocaleTimeString(undefined, { hourCycle: "h23" });

/** To the millisecond, without the year. */
export const preciseTime = (instant: string) => precise.format(new Date(instant));

/** ROUND_ROBIN as "Round robin". */
export const words = (constant: string) => capitalized(constant.toLowerCase().replaceAll("_", " "));

/** A clause, such as a problem's message, as the start of a sentence. */
export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
