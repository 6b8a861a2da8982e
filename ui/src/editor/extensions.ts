import { acceptCompletion, autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { sql } from "@codemirror/lang-sql";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { Decoration, EditorView, keymap, MatchDecorator, tooltips, ViewPlugin } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { complete } from "./completion";
import type { Language, Syntax } from "./syntax";

const languages: Record<Language, () => Extension> = {
  text: () => [],
  lines: () => [],
  recordPath: () => marking(/\w+(?=\()/g, "cm-function"),
  sql: () => sql({ upperCaseKeywords: true, schema: { FLOWFILE: [] } }),
  schema: json,
  json,
  yaml,
};

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.propertyName], color: "var(--accent)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--warn)" },
  { tag: [tags.comment, tags.punctuation], color: "var(--ink-faint)" },
]);

const look = EditorView.theme({
  "&": { maxHeight: "inherit", height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "12px/18px var(--mantine-font-family-monospace)" },
  ".cm-content": { padding: "5px 0", caretColor: "var(--ink)" },
  ".cm-line": { padding: "0 9px" },
  ".cm-placeholder": { color: "var(--ink-faint)" },
  ".cm-gutters": { background: "var(--sunken)", border: "none", color: "var(--ink-faint)", paddingLeft: "6px" },
  ".cm-reference, .cm-reference *": { color: "var(--syntax-name)" },
  ".cm-function, .cm-function *": { color: "var(--accent)" },
  "&.cm-focused .cm-matchingBracket": { background: "var(--accent-wash)" },
  ".cm-tooltip": {
    background: "var(--surface)",
    border: "1px solid var(--line-strong)",
    borderRadius: "6px",
    boxShadow: "var(--shadow-float)",
    fontSize: "12px",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "3px 8px" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent-wash)", color: "var(--ink)" },
  ".cm-completionDetail": { color: "var(--ink-faint)", fontStyle: "normal" },
  ".cm-completionMatchedText": { textDecoration: "none", color: "var(--accent)" },
});

function marking(regexp: RegExp, className: string): Extension {
  const matcher = new MatchDecorator({ regexp, decoration: Decoration.mark({ class: className }) });
  return ViewPlugin.define(
    (view) => ({
      marks: matcher.createDeco(view),
      update(update) {
        this.marks = matcher.updateDeco(update, this.marks);
      },
    }),
    { decorations: (plugin) => plugin.marks },
  );
}

/** @param syntax is asked at each completion, since the names in it change while the editor is open */
export function extensionsFor(language: Language, syntax: () => Syntax): Extension {
  const completions = [{ autocomplete: (context: CompletionContext) => complete(context, syntax()) }];
  return [
    // Values keep their carriage returns, which by default would become plain line breaks.
    EditorState.lineSeparator.of("\n"),
    EditorState.languageData.of(() => completions),
    // Wrapping would hide YAML's indentation.
    language === "yaml" ? [] : EditorView.lineWrapping,
    languages[language](),
    marking(/#\{[^}]*\}?|\$\{(?:'[^']*'|[\w.-]*)\}?/g, "cm-reference"),
    marking(/(?<=:)\w+(?=\()/g, "cm-function"),
    syntaxHighlighting(colours),
    bracketMatching(),
    history(),
    autocompletion({ icons: false }),
    tooltips({ parent: document.body }),
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter" && key !== "Escape"),
      ...historyKeymap,
    ]),
    look,
  ];
}
