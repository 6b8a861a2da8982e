import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import classes from "./widgets.module.css";

export type Tone = "plain" | "accent" | "good" | "warn" | "bad";

type Props = ComponentProps<"span"> & { tone?: Tone; icon?: LucideIcon };

/** A word or a number in a state's colour. */
export function Tag({ tone = "plain", icon: Icon, children, ...rest }: Props) {
  return (
    <span {...rest} className={classes.tag} data-tone={tone}>
      {Icon && <Icon size={12} />}
      {children}
    </span>
  );
}
