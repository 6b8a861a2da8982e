import { lazy, Suspense } from "react";
import classes from "./CodeEditor.module.css";
import type { Syntax } from "./syntax";

const CodeMirror = lazy(() => import("./CodeMirror"));

export interface CodeEditorProps {
  label: string;
  value: string;
  syntax: Syntax;
  /** Without it, the text can only be read. */
  onChange?: (value: string) => void;
  placeholder?: string;
  invalid?: boolean;
  /** Fills its parent, with line numbers, in place of growing with its text. */
  tall?: boolean;
  autoFocus?: boolean;
}

/** Text with highlighting and completion. The editor's code is loaded when the first one is shown. */
export function CodeEditor(props: CodeEditorProps) {
  return (
    <div className={classes.frame} data-invalid={props.invalid || undefined} data-tall={props.tall || undefined}>
      <Suspense fallback={<pre className={classes.standIn}>{props.value}</pre>}>
        <CodeMirror {...props} className={classes.editor} />
      </Suspense>
    </div>
  );
}
