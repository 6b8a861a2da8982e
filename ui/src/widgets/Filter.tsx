import { TextInput } from "@mantine/core";
import { Search } from "lucide-react";

/** The field that narrows a page's list. */
export function Filter({
  label = "Filter",
  value,
  onChange,
}: {
  label?: string;
  value: string;
  onChange: (value: string) => void;
}) {
  return (
    <TextInput
      type="search"
      aria-label={label}
      placeholder={label}
      w={240}
      leftSection={<Search size={14} />}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
