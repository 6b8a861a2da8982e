import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Tone } from "./Tag";
import classes from "./widgets.module.css";

const icons: Record<Tone, LucideIcon> = {
  plain: Info,
  accent: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
};

/** A message in a state's colour. */
export function Notice({ tone = "plain", icon, children }: { tone?: Tone; icon?: LucideIcon; children: ReactNode }) {
  const Icon = icon ?? icons[tone];
  return (
    <div className={classes.notice} data-tone={tone}>
      <Icon size={14} />
      <div>{children}</div>
    </div>
  );
}
