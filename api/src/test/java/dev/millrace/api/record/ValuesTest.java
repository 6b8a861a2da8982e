package dev.millrace.api.record;

import static dev.millrace.api.record.Type.Simple.BIGINT;
import static dev.millrace.api.record.Type.Simple.BOOLEAN;
import static dev.millrace.api.record.Type.Simple.BYTES;
import static dev.millrace.api.record.Type.Simple.DATE;
import static dev.millrace.api.record.Type.Simple.DOUBLE;
import static dev.millrace.api.record.Type.Simple.FLOAT;
import static dev.millrace.api.record.Type.Simple.INT;
import static dev.millrace.api.record.Type.Simple.LONG;
import static dev.millrace.api.record.Type.Simple.STRING;
import static dev.millrace.api.record.Type.Simple.TIME;
import static dev.millrace.api.record.Type.Simple.TIMESTAMP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ValuesTest {
    private static final Type DECIMAL = new Type.Decimal(20, 2);
    private static final Type INT_OR_STRING = new Type.OneOf(List.of(INT, STRING));

    static Stream<Arguments> conversions() {
        return Stream.of(
                arguments("00123", INT, 123),
                arguments(" 12.0 ", LONG, 12L),
                arguments("1e3", INT, 1000),
                arguments("1780000000000000001", LONG, 1780000000000000001L),
                arguments("123456789012345678901", BIGINT, new BigInteger("123456789012345678901")),
                arguments(0.1f, DOUBLE, 0.1),
                arguments("0.12345678901234567890", DOUBLE, 0.12345678901234568),
                arguments("NaN", FLOAT, Float.NaN),
                arguments("1.230", DECIMAL, new BigDecimal("1.230")),
                arguments(7654321.19, DECIMAL, new BigDecimal("7654321.19")),
                arguments(" ", INT, null),
                arguments("TRUE", BOOLEAN, true),
                arguments(12345678.5, STRING, "12345678.5"),
                arguments(List.of(1, 255), BYTES, new byte[] {1, -1}),
                arguments("2024-01-31", DATE, LocalDate.of(2024, 1, 31)),
                arguments("12:00:00.123456789", TIME, LocalTime.of(12, 0, 0, 123456789)),
                arguments("2024-01-31 12:00:00+05:30", TIMESTAMP, Instant.parse("2024-01-31T06:30:00Z")),
                arguments("1500", TIMESTAMP, Instant.ofEpochMilli(1500)),
                arguments(new BigDecimal("1.000000001"), TIMESTAMP, Instant.ofEpochSecond(1, 1)),
                arguments(Instant.ofEpochMilli(1500), LONG, 1500L),
                arguments("1", INT_OR_STRING, "1"),
                arguments(1L, INT_OR_STRING, 1),
                arguments(1.5, INT_OR_STRING, "1.5"),
                arguments("4.0", new Type.OneOf(List.of(INT, DOUBLE)), 4.0),
                arguments(List.of("1"), new Type.ListOf(LONG, false), List.of(1L)));
    }

    @ParameterizedTest
    @MethodSource("conversions")
    void converts(Object value, Type type, Object expected) {
        assertThat(Values.convert(value, type)).isEqualTo(expected);
    }

    static Stream<Arguments> refusals() {
        return Stream.of(
                arguments(12.5, INT, "12.5, which is not an int"),
                arguments(3_000_000_000L, INT, "3000000000, which is not an int"),
                arguments("1e999999999", LONG, "\"1e999999999\", which is not a long"),
                arguments("12,50", DECIMAL, "\"12,50\", which is not a decimal"),
                arguments("1d", DOUBLE, "\"1d\", which is not a double"),
                arguments(1e300, FLOAT, "1.0E300, which is not a float"),
                arguments(1, BOOLEAN, "1, which is not a boolean"),
                arguments("1-1-1-1-1", Type.Simple.UUID, "\"1-1-1-1-1\", which is not a UUID"),
                arguments("2023-02-30", DATE, "\"2023-02-30\", which is not a date in milliseconds or ISO 8601"),
                arguments("C", new Type.Symbols("grade", List.of("A", "B")), "\"C\", which is not one of [A, B]"));
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void refusesWhatWouldBeChanged(Object value, Type type, String message) {
        assertThatThrownBy(() -> Values.convert(value, type)).hasMessageStartingWith("the value is " + message);
    }

    @Test
    void namesThePathToAValueThatDoesNotFit() {
        var line = new Schema(List.of(Field.optional("price", DECIMAL)));
        var order = new Schema(List.of(Field.optional("lines", new Type.ListOf(line, false))));
        var value = Map.of("lines", List.of(Map.of("price", "1"), Map.of("price", "free")));
        assertThatThrownBy(() -> Values.convert(value, order))
                .hasMessage("field \"lines[1]/price\" is \"free\", which is not a decimal. Correct the value, or change"
                        + " its type in the schema.");
    }

    @Test
    void findsARecordsFieldsByNameAliasOrDefault() {
        var schema = new Schema(List.of(
                new Field("id", INT, false, null, List.of("key")),
                new Field("tier", STRING, false, "basic", List.of())));
        assertThat(Values.text(Values.convert(Map.of("key", "7", "other", 1), schema)))
                .isEqualTo("{\"id\":7,\"tier\":\"basic\"}");
    }

    @Test
    void readsAndWritesTimesInTheirFormats() {
        var formats = new TimeFormats(
                TimeFormat.parse("yyyyMMdd"), null, TimeFormat.parse("dd MMM yyyy HH:mm:ss.SSSSSSSSSXXX"));
        assertThat(Values.convert("31 JAN 2024 12:00:00.123456789+05:30", TIMESTAMP, formats))
                .isEqualTo(Instant.parse("2024-01-31T06:30:00.123456789Z"));
        assertThat(Values.convert(20240131, DATE, formats)).isEqualTo(LocalDate.of(2024, 1, 31));
        assertThat(Values.text(LocalDate.of(2024, 1, 31), formats)).isEqualTo("20240131");
        assertThat(Values.text(Instant.ofEpochMilli(1500), TimeFormats.NONE)).isEqualTo("1500");
        assertThat(Values.text(Instant.ofEpochSecond(1, 1), TimeFormats.NONE))
                .isEqualTo("1970-01-01T00:00:01.000000001Z");
    }

    @Test
    void doesNotGuessTheHalfOfTheDay() {
        var formats = new TimeFormats(null, null, TimeFormat.parse("yyyy-MM-dd hh:mm"));
        assertThatThrownBy(() -> Values.convert("2024-01-31 09:30", TIMESTAMP, formats))
                .hasMessageContaining("which is not a timestamp in the format yyyy-MM-dd hh:mm");
    }

    @Test
    void mergesTypesWithoutLoss() {
        var first = new Schema(List.of(Field.required("id", INT), Field.required("price", new Type.Decimal(3, 2))));
        var second = new Schema(List.of(Field.required("id", LONG), Field.required("note", STRING)));
        assertThat(Types.merge(first, second).fields())
                .containsExactly(
                        Field.required("id", LONG),
                        Field.optional("price", new Type.Decimal(3, 2)),
                        Field.optional("note", STRING));
        assertThat(Types.merge(new Type.Decimal(3, 2), new Type.Decimal(5, 1))).isEqualTo(new Type.Decimal(6, 2));
        assertThat(Types.merge(INT_OR_STRING, LONG)).isEqualTo(new Type.OneOf(List.of(LONG, STRING)));
    }
}
