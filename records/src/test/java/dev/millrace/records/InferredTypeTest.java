package dev.millrace.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.record.TimeFormat;
import dev.millrace.api.record.TimeFormats;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InferredTypeTest {
    private static final TimeFormats FORMATS = new TimeFormats(TimeFormat.parse("MM/dd/yyyy"), null, null);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    1 -2147483648                  | INT
                    1 2147483648                   | LONG
                    9223372036854775808            | BIGINT
                    12.5 1234567.89 7654321.19 5.0 | DOUBLE
                    0.30000000000000004 0.00001    | DOUBLE
                    12.5 1.230 100                 | Decimal[precision=6, scale=3]
                    12345678901234567.89           | Decimal[precision=19, scale=2]
                    4 2.5                          | OneOf[options=[INT, DOUBLE]]
                    00123 456                      | STRING
                    +5                             | STRING
                    1e3                            | STRING
                    1 true                         | STRING
                    TRUE false                     | BOOLEAN
                    01/31/2024                     | DATE
                    01/31/2024 02/30/2024          | STRING
                    """)
    void findsATypeThatKeepsEveryCell(String cells, String expected) {
        assertThat(typeOf(List.of(cells.split(" ")))).hasToString(expected);
    }

    @Test
    void numbersPrintAsTheyWereWritten() {
        var random = new Random(1);
        for (int round = 0; round < 3000; round++) {
            List<String> cells = Stream.generate(() -> number(random))
                    .limit(1 + random.nextInt(3))
                    .toList();
            Type type = typeOf(cells);
            assertThat(type).isNotEqualTo(Type.Simple.STRING);
            assertThat(cells)
                    .allSatisfy(cell ->
                            assertThat(Values.text(Values.convert(cell, type))).isEqualTo(cell));
        }
    }

    private static String number(Random random) {
        var digits = new BigInteger(1 + random.nextInt(80), random).add(BigInteger.ONE);
        return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), random.nextInt(3) * random.nextInt(9))
                .toPlainString();
    }

    private static Type typeOf(List<String> cells) {
        var type = new InferredType();
        for (String cell : cells) type.addCell(cell, FORMATS);
        return type.type();
    }
}
