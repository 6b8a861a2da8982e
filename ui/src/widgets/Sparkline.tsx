import classes from "./widgets.module.css";

interface Props {
  /** The oldest first. */
  values: readonly number[];
  width: number | string;
  height: number;
}

/** A series from zero to its own peak, with no axes. */
export function Sparkline({ values: given, width, height }: Props) {
  const values = given.length < 2 ? [0, given[0] ?? 0] : given;
  const peak = Math.max(0, ...values);
  const last = values.length - 1;
  const line = peak
    ? values.map((value, x) => `${x},${Math.round(100 - (value / peak) * 100)}`).join(" ")
    : `0,100 ${last},100`;
  return (
    <svg
      className={classes.sparkline}
      data-flat={peak ? undefined : true}
      width={width}
      height={height}
      viewBox={`0 0 ${last} 100`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <polygon points={`0,100 ${line} ${last},100`} />
      <polyline points={line} />
    </svg>
  );
}
