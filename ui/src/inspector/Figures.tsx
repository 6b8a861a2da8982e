import classes from "./inspector.module.css";

interface Props {
  entries: [name: string, value: string][];
  /** A few key figures in a grid, in place of a list. */
  large?: boolean;
}

export function Figures({ entries, large }: Props) {
  return (
    <dl className={large ? classes.figures : classes.pairs}>
      {[...new Map(entries)].map(([name, value]) => (
        <div key={name} style={large ? undefined : { display: "contents" }}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
