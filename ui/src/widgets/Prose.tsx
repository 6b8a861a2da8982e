import classes from "./widgets.module.css";

/** Documentation, in which `backticks` mark code. Nothing in it becomes markup. */
export function Prose({ children }: { children: string }) {
  const parts = [...children.matchAll(/`([^`]+)`|[^`]+|`/g)];
  return (
    <span className={classes.prose}>
      {parts.map((part) => (part[1] ? <code key={part.index}>{part[1]}</code> : part[0]))}
    </span>
  );
}
