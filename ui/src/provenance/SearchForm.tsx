import { Button, NativeSelect, Select, TextInput } from "@mantine/core";
import { type SubmitEvent, useState } from "react";
import { words } from "../format";
import { useFlow } from "../state/flow";
import { isStep, placeOf, titleOf } from "../state/model";
import { EVENT_KINDS } from "./events";
import classes from "./provenance.module.css";
import { localTime, type Search, searchIn } from "./search";

const KINDS = [
  { value: "", label: "Any" },
  ...Object.keys(EVENT_KINDS).map((value) => ({ value, label: words(value) })),
];

function useSteps(asked: string | undefined) {
  const flow = useFlow();
  const steps = [...flow.elements.values()]
    .filter((element) => isStep(element) || element.id === asked)
    .map((step) => {
      const name = titleOf(flow, step);
      return { value: step.id, label: step.groupId === flow.rootId ? name : `${name} (${placeOf(flow, step)})` };
    });
  return asked && !flow.elements.has(asked) ? [...steps, { value: asked, label: asked }] : steps;
}

export function SearchForm({ asked, onSearch }: { asked: Search; onSearch: (search: Search) => void }) {
  const [component, setComponent] = useState(asked.component ?? null);
  const steps = useSteps(asked.component);

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = new URLSearchParams(
      [...new FormData(event.currentTarget)].map(([name, value]) => [name, `${value}`]),
    );
    const { from, to, ...rest } = searchIn(fields);
    onSearch({ ...rest, from: from && new Date(from).toISOString(), to: to && new Date(to).toISOString() });
  }

  return (
    <search>
      <form className={classes.form} onSubmit={submit}>
        <TextInput
          name="attribute"
          label="Attribute"
          placeholder="Any, such as filename"
          defaultValue={asked.attribute}
        />
        <TextInput name="value" label="Value" placeholder="Its whole value" defaultValue={asked.value} />
        <Select
          name="component"
          label="Step"
          placeholder="Any"
          data={steps}
          value={component}
          onChange={setComponent}
          limit={100}
          searchable
          clearable
        />
        <NativeSelect name="kind" label="Event" data={KINDS} defaultValue={asked.kind} />
        <TextInput name="flowFile" label="FlowFile" placeholder="Its uuid" defaultValue={asked.flowFile} />
        <TextInput name="from" label="From" type="datetime-local" step={1} defaultValue={localTime(asked.from)} />
        <TextInput name="to" label="To" type="datetime-local" step={1} defaultValue={localTime(asked.to)} />
        <footer>
          <Button type="submit">Search</Button>
          {Object.values(asked).some(Boolean) && (
            <Button variant="subtle" onClick={() => onSearch({})}>
              Clear
            </Button>
          )}
        </footer>
      </form>
    </search>
  );
}
