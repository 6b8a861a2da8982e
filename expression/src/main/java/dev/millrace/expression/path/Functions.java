package dev.millrace.expression.path;

import dev.millrace.api.Spelling;
import dev.millrace.api.SyntaxException;
import dev.millrace.expression.Regex;
import java.util.Base64;
import java.util.List;
import java.util.Locale;

/** The functions of RecordPath. Only those that a path calls are ever linked. */
final class Functions {
    /** Each as a user writes it; "?" marks an optional argument, and "..." any number more. */
    private static final List<String> SIGNATURES = List.of(
            "add(number, number)",
            "anchored(records, path)",
            "arrayOf(value?...)",
            "base64Decode(value)",
            "base64Encode(value)",
            "coalesce(value?...)",
            "concat(value?...)",
            "contains(value, text)",
            "containsRegex(value, regex)",
            "count(path)",
            "divide(number, number)",
            "endsWith(value, text)",
            "escapeJson(value)",
            "fieldName(path)",
            "format(date, pattern, zone?)",
            "hash(value, algorithm)",
            "isBlank(value)",
            "isEmpty(value)",
            "join(separator, value...)",
            "mapOf(key?, value?...)",
            "matchesRegex(value, regex)",
            "multiply(number, number)",
            "not(test)",
            "padLeft(value, length, filler?)",
            "padRight(value, length, filler?)",
            "recordOf(name?, value?...)",
            "replace(value, text, replacement)",
            "replaceNull(value, replacement)",
            "replaceRegex(value, regex, replacement)",
            "startsWith(value, text)",
            "substring(value, start, end)",
            "substringAfter(value, text)",
            "substringAfterLast(value, text)",
            "substringBefore(value, text)",
            "substringBeforeLast(value, text)",
            "subtract(number, number)",
            "toBytes(text, charset)",
            "toDate(text, pattern, zone?)",
            "toLowerCase(value)",
            "toNumber(value)",
            "toString(bytes, charset)",
            "toUpperCase(value)",
            "trim(value)",
            "unescapeJson(text, asRecord?, nested?)",
            "uuid5(value, namespace?)");

    private Functions() {}

    static Term compile(Call call) {
        checkArguments(call);
        return switch (call.name()) {
            case "contains" -> Checks.text(call, String::contains);
            case "startsWith" -> Checks.text(call, String::startsWith);
            case "endsWith" -> Checks.text(call, String::endsWith);
            case "containsRegex" -> Checks.regex(call, Regex::find);
            case "matchesRegex" -> Checks.regex(call, Regex::matches);
            case "isEmpty" -> Checks.emptiness(call, String::isEmpty);
            case "isBlank" -> Checks.emptiness(call, String::isBlank);
            case "not" -> Checks.not(call);
            case "substring" -> TextFunctions.substring(call);
            case "substringAfter" -> TextFunctions.after(call, String::indexOf);
            case "substringAfterLast" -> TextFunctions.after(call, String::lastIndexOf);
            case "substringBefore" -> TextFunctions.before(call, String::indexOf);
            case "substringBeforeLast" -> TextFunctions.before(call, String::lastIndexOf);
            case "replace" -> TextFunctions.replace(call);
            case "replaceRegex" -> TextFunctions.replaceRegex(call);
            case "toLowerCase" -> TextFunctions.change(call, text -> text.toLowerCase(Locale.ROOT));
            case "toUpperCase" -> TextFunctions.change(call, text -> text.toUpperCase(Locale.ROOT));
            case "trim" -> TextFunctions.change(call, String::trim);
            case "padLeft" -> TextFunctions.pad(call, (text, padding) -> padding + text);
            case "padRight" -> TextFunctions.pad(call, String::concat);
            case "concat" -> TextFunctions.concat(call);
            case "join" -> TextFunctions.join(call);
            case "toString" -> EncodingFunctions.toText(call);
            case "toBytes" -> EncodingFunctions.toBytes(call);
            case "base64Encode" -> EncodingFunctions.base64(call, Base64.getEncoder()::encode);
            case "base64Decode" -> EncodingFunctions.base64(call, Base64.getDecoder()::decode);
            case "hash" -> EncodingFunctions.hash(call);
            case "uuid5" -> EncodingFunctions.uuid5(call);
            case "escapeJson" -> JsonFunctions.escape(call);
            case "unescapeJson" -> JsonFunctions.unescape(call);
            case "toDate" -> DateFunctions.toDate(call);
            case "format" -> DateFunctions.format(call);
            case "toNumber" -> Arithmetic.toNumber(call);
            case "add" -> Arithmetic.ADD.of(call);
            case "subtract" -> Arithmetic.SUBTRACT.of(call);
            case "multiply" -> Arithmetic.MULTIPLY.of(call);
            case "divide" -> Arithmetic.DIVIDE.of(call);
            case "count" -> StructureFunctions.count(call);
            case "coalesce" -> StructureFunctions.coalesce(call);
            case "replaceNull" -> StructureFunctions.replaceNull(call);
            case "fieldName" -> call.mapPlaces((place, root, here) -> place.name());
            case "anchored" -> StructureFunctions.anchored(call);
            case "arrayOf" -> StructureFunctions.arrayOf(call);
            case "mapOf" -> StructureFunctions.mapOf(call);
            case "recordOf" -> StructureFunctions.recordOf(call);
            default -> throw unknown(call);
        };
    }

    private static void checkArguments(Call call) {
        for (String signature : SIGNATURES) {
            if (!nameIn(signature).equals(call.name())) continue;
            int listed = occurrences(',', signature) + 1;
            int given = call.arguments().size();
            if (given < listed - occurrences('?', signature) || (given > listed && !signature.contains("..."))) {
                String problem = "%s cannot take %d argument%s".formatted(call.name(), given, given == 1 ? "" : "s");
                throw call.error(problem, "Write " + signature + ".");
            }
        }
    }

    private static SyntaxException unknown(Call call) {
        List<String> names = SIGNATURES.stream().map(Functions::nameIn).toList();
        String advice = Spelling.nearest(call.name(), names)
                .map(name -> "Did you mean " + name + "?")
                .orElse("The functions are " + String.join(", ", names) + ".");
        return call.error("there is no function \"" + call.name() + "\"", advice);
    }

    private static String nameIn(String signature) {
        return signature.substring(0, signature.indexOf('('));
    }

    private static int occurrences(char wanted, String text) {
        return (int) text.chars().filter(c -> c == wanted).count();
    }
}
