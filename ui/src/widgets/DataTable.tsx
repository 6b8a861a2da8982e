import { Button, Table, UnstyledButton } from "@mantine/core";
import { ArrowDown, ArrowUp } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { exact } from "../format";
import classes from "./data.module.css";
import { type Order, sorted } from "./sorting";

const PAGE = 200;

export interface Column<T> {
  title: string;
  cell: (row: T) => ReactNode;
  /** Without it, the column cannot be sorted. */
  sortBy?: (row: T) => string | number;
  /** Columns without a width share what is left. */
  width?: number | string;
  numeric?: boolean;
  /** Takes more lines in place of being cut short. */
  wraps?: boolean;
}

/** A column of numbers, which sorts by them. */
export function figure<T>(title: string, width: number, of: (row: T) => number, format = exact): Column<T> {
  const cell = (row: T) => <span className={of(row) === 0 ? classes.zero : undefined}>{format(of(row))}</span>;
  return { title, width, numeric: true, sortBy: of, cell };
}

/** A column of text, which sorts by it. */
export function text<T>(title: string, of: (row: T) => string, width?: number | string): Column<T> {
  return { title, width, sortBy: of, cell: (row) => <span title={of(row)}>{of(row)}</span> };
}

interface Props<T> {
  label: string;
  columns: Column<T>[];
  rows: readonly T[];
  keyOf: (row: T) => string | number;
  order?: Order;
  chosen?: string | number;
  /** The caller fetches more rows on request, so all that it gives are shown. */
  paged?: boolean;
  /** Rows can then be clicked, or reached with the arrows and opened with Enter. */
  onChoose?: (row: T) => void;
}

function Heading<T>({ column, order, onSort }: { column: Column<T>; order?: Order; onSort: (order: Order) => void }) {
  const { title, width, numeric = false, sortBy } = column;
  const descending = order?.by === title ? order.descending : undefined;
  const Arrow = descending ? ArrowDown : ArrowUp;
  return (
    <Table.Th
      w={width}
      data-numeric={numeric || undefined}
      aria-sort={descending === undefined ? undefined : descending ? "descending" : "ascending"}
    >
      {sortBy ? (
        <UnstyledButton onClick={() => onSort({ by: title, descending: !(descending ?? !numeric) })}>
          {title}
          {descending !== undefined && <Arrow size={12} />}
        </UnstyledButton>
      ) : (
        title
      )}
    </Table.Th>
  );
}

function onRowKey(event: KeyboardEvent<HTMLElement>) {
  const row = event.currentTarget;
  const targets: Record<string, Element | null | undefined> = {
    ArrowDown: row.nextElementSibling,
    ArrowUp: row.previousElementSibling,
    Home: row.parentElement?.firstElementChild,
    End: row.parentElement?.lastElementChild,
    Enter: row,
  };
  if (event.target !== row || !(event.key in targets)) return;
  event.preventDefault();
  const target = targets[event.key];
  if (event.key === "Enter") row.click();
  else if (target instanceof HTMLElement) target.focus();
}

export function DataTable<T>({ label, columns, rows, keyOf, order: first, chosen, paged, onChoose }: Props<T>) {
  const [order, setOrder] = useState(first);
  const [limit, setLimit] = useState(paged ? Number.POSITIVE_INFINITY : PAGE);
  const sortBy = columns.find(({ title }) => title === order?.by)?.sortBy;
  const shown = (sortBy ? sorted(rows, sortBy, order?.descending) : rows).slice(0, limit);
  const entry = shown.find((row) => keyOf(row) === chosen) ?? shown[0];
  return (
    <>
      <Table className={classes.table} aria-label={label} highlightOnHover={!!onChoose}>
        <Table.Thead>
          <Table.Tr>
            {columns.map((column) => (
              <Heading key={column.title} column={column} order={order} onSort={setOrder} />
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {shown.map((row) => (
            <Table.Tr
              key={keyOf(row)}
              aria-current={keyOf(row) === chosen || undefined}
              {...(onChoose && { tabIndex: row === entry ? 0 : -1, onClick: () => onChoose(row), onKeyDown: onRowKey })}
            >
              {columns.map(({ title, cell, numeric, wraps }) => (
                <Table.Td key={title} data-numeric={numeric} data-wraps={wraps}>
                  {cell(row)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {rows.length > limit && <More onClick={() => setLimit(limit + PAGE)} />}
    </>
  );
}

/** The button under a list that goes on. */
export function More({ loading, onClick }: { loading?: boolean; onClick: () => void }) {
  return (
    <Button variant="subtle" display="block" mx="auto" my="xs" loading={loading} onClick={onClick}>
      Show more
    </Button>
  );
}
