import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from "@codemirror/autocomplete";
import type { CatalogViewFunctionView } from "../api/types";
import type { Syntax } from "./syntax";

const CORE_ATTRIBUTES = ["filename", "path", "uuid", "mime.type", "fileSize", "entryDate", "lineageStartDate"];

const AVRO_WORDS = [
  ..."type name namespace fields default doc aliases items values symbols size logicalType precision scale".split(" "),
  ..."null boolean int long float double bytes string record enum array map fixed".split(" "),
  ..."decimal uuid date time-millis time-micros timestamp-millis timestamp-micros".split(" "),
];

function call({ name, signature, help }: CatalogViewFunctionView): Completion {
  const detail = signature.slice(name.length);
  const template = detail === "()" ? `${name}()` : `${name}(#{})`;
  return snippetCompletion(template, { label: name, detail, info: help.replaceAll("`", "") });
}

/** A name, in quotes if the language needs them. */
const named = (name: string, detail: string): Completion => ({
  label: name,
  detail,
  apply: /^[A-Za-z_][\w.-]*$/.test(name) ? name : `'${name}'`,
  boost: 1,
});

const recordSchema = snippetCompletion(
  '{\n\t"type": "record",\n\t"name": "#{Name}",\n\t"fields": [\n\t\t{"name": "#{id}", "type": "#{string}"}\n\t]\n}',
  { label: "record", detail: "a new schema" },
);

/** Whether the text ends inside an expression, and outside any quotes there. */
function endsInExpression(text: string): boolean {
  const open: string[] = [];
  for (const [token] of text.matchAll(/\\.|[$#]\{|[}'"]/g)) {
    const innermost = open.at(-1);
    if (token.endsWith("{")) open.push("}");
    else if (token === innermost) open.pop();
    else if (innermost === "}" && token.length === 1) open.push(token);
  }
  return open.at(-1) === "}";
}

/** What can stand after this text, which ends before the word being typed. */
export function optionsAfter(text: string, syntax: Syntax): Completion[] {
  const { language, parameters = [], attributes, catalog } = syntax;
  const functions = catalog?.expressionFunctions.map(call) ?? [];
  if (text.endsWith("#{")) return parameters.map((name) => named(name, "parameter"));
  if (attributes && /\$\{\s*$/.test(text)) {
    const names = [...new Set([...attributes, ...CORE_ATTRIBUTES])];
    return [...names.map((name) => named(name, "attribute")), ...functions];
  }
  if (attributes && endsInExpression(text)) return /:\s*$/.test(text) ? functions : [];
  if (language === "recordPath" && /(^|[[(,])\s*$/.test(text)) return catalog?.recordPathFunctions.map(call) ?? [];
  if (language === "schema" && text.trim() === "") return [recordSchema];
  if (language === "schema" && text.endsWith('"')) return AVRO_WORDS.map((label) => ({ label }));
  return text === "" ? (syntax.values ?? []).map((label) => ({ label })) : [];
}

export function complete(context: CompletionContext, syntax: Syntax): CompletionResult | null {
  const from = context.matchBefore(/[\w.-]*/)?.from ?? context.pos;
  const before = context.state.sliceDoc(0, from);
  const isWanted = context.explicit || from < context.pos || /([$#]\{|:)$/.test(before);
  const options = isWanted ? optionsAfter(before, syntax) : [];
  return options.length > 0 ? { from, options, validFor: /^[\w.-]*$/ } : null;
}
