import { Text, TextInput } from "@mantine/core";
import { Search } from "lucide-react";
import { type KeyboardEvent, useId, useState } from "react";
import { Dialog } from "./Dialog";
import { Row, type RowContent } from "./Row";
import classes from "./widgets.module.css";

const SHOWN = 150;

export interface Choice extends RowContent {
  key: string;
  choose: () => void;
}

interface Props {
  label: string;
  choicesFor: (query: string) => Choice[];
  onClose: () => void;
}

/** A dialog in which one types a few letters and chooses. */
export function Picker({ label, choicesFor, onClose }: Props) {
  const listId = useId();
  const [query, setQuery] = useState("");
  const [active, setActive] = useState(0);
  const choices = choicesFor(query).slice(0, SHOWN);

  function choose(choice: Choice | undefined) {
    if (!choice) return;
    onClose();
    choice.choose();
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: choices.length - 1 }[event.key];
    if (step === undefined && event.key !== "Enter") return;
    event.preventDefault();
    if (step === undefined) return choose(choices[active]);
    const next = (active + step) % choices.length || 0;
    setActive(next);
    document.getElementById(`${listId}-${next}`)?.scrollIntoView({ block: "nearest" });
  }

  return (
    <Dialog onClose={onClose} withCloseButton={false} padding={0} size={620} yOffset="12vh">
      <TextInput
        data-autofocus
        autoFocus
        className={classes.pickerSearch}
        variant="unstyled"
        size="md"
        leftSection={<Search size={16} />}
        role="combobox"
        aria-expanded
        aria-controls={listId}
        aria-activedescendant={`${listId}-${active}`}
        aria-label={label}
        placeholder={label}
        value={query}
        onKeyDown={onKeyDown}
        onChange={(event) => {
          setQuery(event.target.value);
          setActive(0);
        }}
      />
      <div className={classes.pickerList} id={listId} role="listbox" aria-label={label}>
        {choices.map((choice, index) => (
          <Row
            key={choice.key}
            id={`${listId}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            icon={choice.icon}
            name={choice.name}
            detail={choice.detail}
            aside={choice.aside}
            onClick={() => choose(choice)}
          />
        ))}
        {choices.length === 0 && (
          <Text c="dimmed" ta="center" p="xl">
            Nothing matches.
          </Text>
        )}
      </div>
    </Dialog>
  );
}
