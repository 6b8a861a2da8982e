package dev.millrace.sql;

import static dev.millrace.sql.Pools.execute;
import static dev.millrace.sql.Pools.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.OutageException;
import dev.millrace.api.record.LookupService;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What a lookup does on every database. */
abstract class LookupContract {
    final Pools pools = new Pools();

    abstract ConnectionPool database();

    /** The type of a text column that ignores letter case. */
    abstract String caselessText() throws SQLException;

    @AfterEach
    void closePools() throws IOException {
        pools.close();
    }

    @Test
    void answersMoreKeysThanOneQueryTakes() throws SQLException {
        ConnectionPool database = database();
        String values = IntStream.range(0, 1500)
                .mapToObj(i -> "(%d, 'n%d')".formatted(2 * i, 2 * i))
                .collect(Collectors.joining(","));
        execute(
                database,
                "CREATE TABLE evens (id INT PRIMARY KEY, name VARCHAR(9))",
                "INSERT INTO evens VALUES " + values);
        Object[] keys = new Random(1).ints(4000, 0, 3000).boxed().toArray();

        assertThat(rows(pools.lookup(database, "evens", "id", "name"), keys))
                .isEqualTo(Stream.of(keys)
                        .map(key -> (int) key % 2 == 0 ? List.of("n" + key) : null)
                        .toList());
    }

    @Test
    void leavesItToTheDatabaseToSayWhichKeysAreEqual() throws SQLException {
        ConnectionPool database = database();
        execute(
                database,
                "CREATE TABLE codes (word " + caselessText() + ", padded CHAR(5), price DECIMAL(5,2), n INT)",
                "INSERT INTO codes VALUES ('ab', 'ab', 1.50, 1), ('cd', 'cd', 2, 2), ('CD', 'cd', 2, 3)");
        Object[] texts = {"zz", "ab", "AB", "ab ", "Cd", "cd", "x' OR '1'='1", "", null};
        Object[] numbers = {0, 2, 2L, 1.5, new BigDecimal("1.500"), BigInteger.TWO};

        assertThat(rows(pools.lookup(database, "codes", "word", "n"), "zz", "AB", "Ab"))
                .filteredOn(Objects::nonNull)
                .hasSize(2);
        assertBatchEqualsSingles(pools.lookup(database, "codes", "word", null), texts);
        assertBatchEqualsSingles(pools.lookup(database, "codes", "padded", null), texts);
        assertBatchEqualsSingles(pools.lookup(database, "codes", "price", "n, price"), numbers);
        assertBatchEqualsSingles(pools.lookup(database, "codes c", "c.n", "word, c.word"), numbers);
    }

    @Test
    void makesDataWaitForAMissingTableOrColumn() throws SQLException {
        ConnectionPool database = database();
        LookupService lookup = pools.lookup(database, "latecomers", "id", "nmae");
        assertThatThrownBy(() -> rows(lookup, 1))
                .isInstanceOf(OutageException.class)
                .hasMessageContainingAll(
                        "SELECT nmae FROM latecomers WHERE id = ?", "Check the table and column names");

        execute(
                database,
                "CREATE TABLE latecomers (id INT, name VARCHAR(9))",
                "INSERT INTO latecomers VALUES (1, 'a')");
        assertThatThrownBy(() -> rows(lookup, 1))
                .isInstanceOf(OutageException.class)
                .hasMessageContaining("olumn");

        execute(database, "ALTER TABLE latecomers RENAME COLUMN name TO nmae");
        assertThat(rows(lookup, 1)).containsExactly(List.of("a"));
    }

    static void assertBatchEqualsSingles(LookupService lookup, Object... keys) {
        assertThat(rows(lookup, keys))
                .isEqualTo(Stream.of(keys)
                        .map(key -> rows(lookup, new Object[] {key}).getFirst())
                        .toList());
    }
}
