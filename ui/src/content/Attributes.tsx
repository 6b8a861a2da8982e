import type { ReactNode } from "react";
import { type AttributeChange, isChanged } from "./changes";
import classes from "./content.module.css";

interface Props {
  attributes: AttributeChange[];
  /** What stands after a value. */
  action?: (name: string, value: string) => ReactNode;
}

const shown = (value: string | undefined) => (value === "" ? <i>empty</i> : value);

function Value({ attribute }: { attribute: AttributeChange }) {
  const { before, after } = attribute;
  if (!isChanged(attribute)) return shown(after ?? before);
  return (
    <>
      {before !== undefined && <del data-tone="bad">{shown(before)}</del>}
      {after !== undefined && <ins data-tone="good">{shown(after)}</ins>}
    </>
  );
}

/** Those that changed come first, with what they were. */
export function Attributes({ attributes, action }: Props) {
  return (
    <dl className={classes.attributes}>
      {attributes
        .toSorted((a, b) => Number(isChanged(b)) - Number(isChanged(a)))
        .map((attribute) => (
          <div key={attribute.name}>
            <dt>{attribute.name}</dt>
            <dd>
              <span>
                <Value attribute={attribute} />
              </span>
              {attribute.after !== undefined && action?.(attribute.name, attribute.after)}
            </dd>
          </div>
        ))}
    </dl>
  );
}
