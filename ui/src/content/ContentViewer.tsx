import { Button, SegmentedControl, Text } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight, Download } from "lucide-react";
import { useState } from "react";
import type { ContentView, ContentViewRecordTable } from "../api/types";
import { CodeEditor } from "../editor/CodeEditor";
import { bytes, exact, plural } from "../format";
import { IconButton } from "../widgets/IconButton";
import { Loaded } from "../widgets/Loaded";
import { Notice } from "../widgets/Notice";
import classes from "./content.module.css";
import { downloadOf, type Format, viewOf } from "./paths";

const FORMATS: { value: Format; label: string }[] = [
  { value: "TABLE", label: "Table" },
  { value: "JSON", label: "JSON" },
  { value: "TEXT", label: "Text" },
  { value: "HEX", label: "Hex" },
];

function Records({ table: { columns, rows } }: { table: ContentViewRecordTable }) {
  const numbered = [...columns.entries()];
  return (
    <table className={classes.records}>
      <thead>
        <tr>
          <th aria-label="Record" />
          {numbered.map(([column, name]) => (
            <th key={column}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {[...rows.entries()].map(([row, cells]) => (
          <tr key={row}>
            <th>{row + 1}</th>
            {numbered.map(([column]) => (
              <td key={column} title={cells[column] ?? undefined}>
                {cells[column] ?? <i>null</i>}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Body({ view: { format, size, text = "", table, problem } }: { view: ContentView }) {
  if (size === 0) return <Text c="dimmed">It has no content.</Text>;
  if (problem && !text && !table?.rows.length) return null;
  if (table || format === "HEX") {
    return (
      <section className={classes.sheet} aria-label="Content">
        {table ? <Records table={table} /> : <pre>{text}</pre>}
      </section>
    );
  }
  return (
    <div className={classes.text}>
      <CodeEditor label="Content" value={text} syntax={{ language: format === "JSON" ? "json" : "lines" }} tall />
    </div>
  );
}

function extentOf({ size, table, truncated, nextOffset }: ContentView, offset: number): string {
  if (offset > 0 || nextOffset !== undefined) return `${exact(offset)}–${exact(nextOffset ?? size)} of ${bytes(size)}`;
  if (table) return `${truncated ? "First " : ""}${plural(table.rows.length, "record")} · ${bytes(size)}`;
  return truncated ? `The start of ${bytes(size)}` : bytes(size);
}

/** Content, always as text. The format that was chosen stays when the path changes. */
export function ContentViewer({ path }: { path: string }) {
  const [format, setFormat] = useState<Format>();
  const [paging, setPaging] = useState({ path, format, offsets: [0] });
  const offsets = paging.path === path && paging.format === format ? paging.offsets : [0];
  const offset = offsets.at(-1) ?? 0;
  const query = useQuery({
    queryKey: ["content", path, format, offset],
    queryFn: ({ signal }) => viewOf(path, { format, offset }, signal),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const view = query.data;
  const next = view?.nextOffset;

  function turnTo(pages: number[]) {
    setFormat(view?.format);
    setPaging({ path, format: view?.format, offsets: pages });
  }

  return (
    <div className={classes.viewer} aria-busy={query.isPlaceholderData}>
      <header>
        <SegmentedControl
          aria-label="Format"
          data={FORMATS}
          value={format ?? view?.format ?? "TEXT"}
          onChange={setFormat}
        />
        <Text size="xs" c="dimmed" ta="right" flex={1} truncate>
          {view && extentOf(view, offset)}
        </Text>
        {(offset > 0 || next !== undefined) && (
          <>
            <IconButton
              label="Earlier bytes"
              icon={ChevronLeft}
              size={26}
              disabled={offset === 0}
              onClick={() => turnTo(offsets.slice(0, -1))}
            />
            <IconButton
              label="Later bytes"
              icon={ChevronRight}
              size={26}
              disabled={next === undefined || query.isPlaceholderData}
              onClick={() => next && turnTo([...offsets, next])}
            />
          </>
        )}
        {view && (
          <Button
            component="a"
            href={downloadOf(path)}
            download
            variant="subtle"
            size="compact-xs"
            leftSection={<Download size={13} />}
          >
            Download
          </Button>
        )}
      </header>
      <Loaded query={query}>
        {(loaded) => (
          <>
            {loaded.problem && <Notice tone="warn">{loaded.problem}</Notice>}
            <Body view={loaded} />
          </>
        )}
      </Loaded>
    </div>
  );
}
