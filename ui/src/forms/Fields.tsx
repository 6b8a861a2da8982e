import type { ProblemView, PropertyView } from "../api/types";
import type { Syntax } from "../editor/syntax";
import type { Sheet } from "./draft";
import type { Editing } from "./editing";
import { Field } from "./Field";

interface Props {
  editing: Editing;
  sheet: Sheet;
  properties: PropertyView[];
  syntaxOf?: (property: PropertyView) => Syntax;
}

export const problemsOf = ({ checked }: Editing, name: string): ProblemView[] =>
  checked.problems.filter(({ property }) => property === name);

/** Whether a secret that was typed into the property earlier is still its value. */
export const isHidden = ({ saved, settings }: Editing, name: string) =>
  !!saved.component?.hidden.includes(name) && settings.properties?.[name] === saved.component.properties[name];

/** The fields of declared properties or options. */
export function Fields({ editing, sheet, properties, syntaxOf = () => ({ language: "text" }) }: Props) {
  const { saved, settings, change } = editing;
  return properties.map((property) => (
    <Field
      key={property.name}
      property={property}
      owner={saved}
      syntax={syntaxOf(property)}
      value={settings[sheet]?.[property.name] ?? null}
      isHidden={isHidden(editing, property.name)}
      problems={problemsOf(editing, property.name)}
      onChange={change && ((value) => change({ [sheet]: { [property.name]: value } }))}
    />
  ));
}
