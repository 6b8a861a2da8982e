import { keyNames } from "./keys";
import classes from "./widgets.module.css";

/** A shortcut, as keycaps. */
export function Shortcut({ keys }: { keys: string | undefined }) {
  if (!keys) return null;
  return (
    <span className={classes.keys} aria-hidden>
      {keyNames(keys).map((name) => (
        <kbd key={name}>{name}</kbd>
      ))}
    </span>
  );
}
