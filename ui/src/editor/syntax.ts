import type { CatalogView } from "../api/types";

/** In "text" alone, Enter submits the form instead of starting a line. */
export type Language = "text" | "lines" | "recordPath" | "sql" | "schema" | "json" | "yaml";

/** What a value is written in, and the names that it can use. */
export interface Syntax {
  language: Language;
  /** Whole values to suggest. */
  values?: string[];
  parameters?: string[];
  /** Absent where Expression Language is not evaluated. */
  attributes?: string[];
  catalog?: Pick<CatalogView, "expressionFunctions" | "recordPathFunctions">;
}
