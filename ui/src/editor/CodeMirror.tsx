import { Annotation, EditorState, Prec } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder as placeholderText } from "@codemirror/view";
import { useEffectEvent, useLayoutEffect, useRef } from "react";
import type { CodeEditorProps } from "./CodeEditor";
import { extensionsFor } from "./extensions";

const fromOutside = Annotation.define<boolean>();

export default function CodeMirror(props: CodeEditorProps & { className?: string }) {
  const { value, label, placeholder = "", tall = false, autoFocus, syntax } = props;
  const readOnly = !props.onChange;
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const latest = useEffectEvent(() => props);

  useLayoutEffect(() => {
    const submit = () => {
      const form = parent.current?.closest("form");
      form?.requestSubmit();
      return Boolean(form);
    };
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: latest().value,
      extensions: [
        extensionsFor(syntax.language, () => latest().syntax),
        tall ? lineNumbers() : [],
        tall || syntax.language !== "text" ? [] : Prec.high(keymap.of([{ key: "Enter", run: submit }])),
        placeholderText(placeholder),
        EditorState.readOnly.of(readOnly),
        EditorView.contentAttributes.of({ "aria-label": label }),
        EditorView.updateListener.of(({ transactions, state }) => {
          const isTyped = transactions.some((change) => change.docChanged && !change.annotation(fromOutside));
          if (isTyped) latest().onChange?.(state.doc.toString());
        }),
      ],
    });
    if (autoFocus) editor.focus();
    view.current = editor;
    return () => editor.destroy();
  }, [label, placeholder, tall, autoFocus, readOnly, syntax.language]);

  useLayoutEffect(() => {
    const shown = view.current?.state.doc.toString() ?? value;
    if (shown === value) return;
    view.current?.dispatch({
      changes: { from: 0, to: shown.length, insert: value },
      annotations: fromOutside.of(true),
    });
  }, [value]);

  return <div ref={parent} className={props.className} />;
}
