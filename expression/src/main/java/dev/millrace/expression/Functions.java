package dev.millrace.expression;

import dev.millrace.api.Spelling;
import dev.millrace.api.SyntaxException;
import java.util.List;

/**
 * Finds a function by name. Each family is a switch, so that a flow links only the lambdas and loads only the libraries
 * of the functions that it uses.
 */
final class Functions {
    /** Every function, for suggestions. */
    static final String NAMES = """
            allAttributes allDelineatedValues allMatchingAttributes and anyAttribute anyDelineatedValue \
            anyMatchingAttribute append base64Decode base64Encode compactDelimitedList contains count divide endsWith \
            equals equalsIgnoreCase escapeCsv escapeHtml3 escapeHtml4 escapeJson escapeXml evaluateELString find format \
            formatInstant fromRadix ge getDelimitedField getStateValue getUri gt hash hostname ifElse in indexOf ip \
            isEmpty isJson isNull isValidDate isValidInstant join jsonPath jsonPathAdd jsonPathDelete jsonPathPut \
            jsonPathSet lastIndexOf le length literal lt matches math minus minusDuration minusInstantDuration mod \
            multiply nextInt not notNull now or padLeft padRight plus plusDuration plusInstantDuration prepend random \
            repeat replace replaceAll replaceByPattern replaceEmpty replaceFirst replaceNull startsWith substring \
            substringAfter substringAfterLast substringBefore substringBeforeLast thread toDate toDecimal toInstant \
            toLower toMicros toNanos toNumber toRadix toString toUpper trim trimDelimitedList unescapeCsv unescapeHtml3 \
            unescapeHtml4 unescapeJson unescapeXml unique urlDecode urlEncode UUID UUID3 UUID5""";

    private Functions() {}

    static Node compile(Call call) {
        Node node = LogicFunctions.compile(call);
        if (node == null) node = TextFunctions.compile(call);
        if (node == null) node = DateFunctions.compile(call);
        if (node == null) node = NumberFunctions.compile(call);
        if (node == null) node = SubjectlessFunctions.compile(call);
        if (node == null) node = ListFunctions.compile(call);
        if (node == null) node = EncodingFunctions.compile(call);
        if (node == null) node = JsonFunctions.compile(call);
        if (node == null) throw unknown(call);
        call.checkArgumentsUsed();
        return node;
    }

    private static SyntaxException unknown(Call call) {
        String name = call.name();
        List<String> names = List.of(NAMES.split(" "));
        Span span = call.span();
        if (names.contains(name)) {
            return call.hasSubject()
                    ? span.error(name + "() takes no subject", "Put it first, as in ${" + name + "(...)}.")
                    : span.error(name + "() needs a subject", "Select values first, as with allAttributes().");
        }
        var place = new Span(span.source(), span.start(), Math.min(span.end(), span.start() + name.length()));
        String advice = Spelling.nearest(name, names)
                .map(nearest -> "Did you mean " + nearest + "()?")
                .orElse("The functions are listed in docs/expression-language.md.");
        return place.error("there is no function " + Span.quote(name), advice);
    }
}
