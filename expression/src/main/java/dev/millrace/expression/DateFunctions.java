package dev.millrace.expression;

import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Functions of dates and instants. Where no zone is given, the machine's applies. */
final class DateFunctions {
    private DateFunctions() {}

    static @Nullable Node compile(Call call) {
        return switch (call.name()) {
            case "format", "formatInstant" -> format(call);
            case "toDate" -> parse(call, Kind.DATE);
            case "toInstant" -> parse(call, Kind.INSTANT);
            case "isValidDate" -> isValid(call);
            case "isValidInstant" ->
                call.maps(call.text(), Kind.BOOLEAN, false, (text, scope) -> Dates.standard(text.trim()) != null);
            case "toMicros" -> sinceEpoch(call, 6);
            case "toNanos" -> sinceEpoch(call, 9);
            case "plusDuration" -> shift(call, Kind.DATE, 1, zone(call));
            case "minusDuration" -> shift(call, Kind.DATE, -1, zone(call));
            case "plusInstantDuration" -> shift(call, Kind.INSTANT, 1, scope -> ZoneOffset.UTC);
            case "minusInstantDuration" -> shift(call, Kind.INSTANT, -1, scope -> ZoneOffset.UTC);
            default -> null;
        };
    }

    /** The zone that the second argument names, if there is one. */
    private static Eval<ZoneId> namedZone(Call call) {
        return call.has(1) ? call.prepared(1, Dates::zone) : scope -> null;
    }

    private static Eval<ZoneId> zone(Call call) {
        Eval<ZoneId> named = namedZone(call);
        return scope -> {
            ZoneId zone = named.get(scope);
            return zone != null ? zone : ZoneId.systemDefault();
        };
    }

    private static Node format(Call call) {
        Eval<DatePrinter> printer = call.prepared(0, DatePrinter::new);
        Eval<ZoneId> zone = zone(call);
        return call.maps(
                call.subject().asInstant(),
                Kind.TEXT,
                null,
                (instant, scope) -> printer.require(scope).print(instant, zone.require(scope)));
    }

    /** As in NiFi, a pattern applies only to text: a number is milliseconds since 1970 in any case. */
    private static Node parse(Call call, Kind kind) {
        Node subject = call.subject();
        Eval<DateParser> parser = call.has(0) ? call.prepared(0, DateParser::new) : null;
        Eval<ZoneId> zone = zone(call);
        if (subject.kind() != Kind.TEXT) return call.gives(kind, subject.asInstant());
        if (parser == null) return call.maps(subject.asNumber(), kind, null, (millis, scope) -> Dates.ofMillis(millis));
        return call.maps(call.text(), kind, null, (text, scope) -> {
            DateParser form = parser.get(scope);
            return form == null ? null : form.parse(text, zone.require(scope));
        });
    }

    /** A pattern or zone that comes from the data and is itself invalid makes the date invalid. */
    private static Node isValid(Call call) {
        Eval<DateParser> parser = call.prepared(0, DateParser::new);
        Eval<ZoneId> zone = namedZone(call);
        return call.maps(call.text(), Kind.BOOLEAN, false, (text, scope) -> {
            try {
                return parser.require(scope).isValid(text.trim(), zone.get(scope));
            } catch (IllegalArgumentException e) {
                return false;
            }
        });
    }

    private static Node sinceEpoch(Call call, int decimals) {
        return call.maps(call.subject().asInstant(), Kind.NUMBER, null, (instant, scope) -> {
            var seconds = BigDecimal.valueOf(instant.getEpochSecond()).add(BigDecimal.valueOf(instant.getNano(), 9));
            return Numbers.truncate(seconds.movePointRight(decimals));
        });
    }

    private static Node shift(Call call, Kind kind, int sign, Eval<ZoneId> zone) {
        Eval<Amount> distance = call.prepared(0, Amount::parse);
        return call.maps(call.subject().asInstant(), kind, null, (instant, scope) -> {
            Amount amount = distance.require(scope);
            return instant.atZone(zone.require(scope))
                    .plus(sign * amount.count(), amount.unit())
                    .toInstant();
        });
    }

    private record Amount(long count, ChronoUnit unit) {
        private static final Pattern FORM =
                Pattern.compile("(\\d{1,18})\\s+(NANOSECOND|SECOND|MINUTE|HOUR|DAY|WEEK|MONTH|YEAR)S?");

        static Amount parse(String text) {
            Matcher match = FORM.matcher(text.strip().toUpperCase(Locale.ROOT));
            if (!match.matches()) {
                throw new IllegalArgumentException(Span.quote(text) + " is not a whole number of nanoseconds, seconds,"
                        + " minutes, hours, days, weeks, months or years, such as \"2 weeks\"");
            }
            String unit = match.group(2).replace("NANOSECOND", "NANO") + "S";
            return new Amount(Long.parseLong(match.group(1)), ChronoUnit.valueOf(unit));
        }
    }
}
