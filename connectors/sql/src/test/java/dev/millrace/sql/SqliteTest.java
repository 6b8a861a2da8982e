package dev.millrace.sql;

import static dev.millrace.sql.Pools.execute;
import static dev.millrace.sql.Pools.rows;
import static dev.millrace.testkit.Samples.flowFile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.BadDataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.LookupService;
import dev.millrace.api.record.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteTest extends LookupContract {
    @TempDir
    Path folder;

    @Override
    ConnectionPool database() {
        return pools.open("jdbc:sqlite:" + folder.resolve("shop.db"), "org.sqlite.JDBC");
    }

    @Override
    String caselessText() {
        return "TEXT COLLATE NOCASE";
    }

    @Test
    void comparesAKeyOfAnotherTypeAsSqliteDoes() throws SQLException {
        ConnectionPool database = people();
        assertThat(rows(pools.lookup(database, "people", "id", "name"), "x", "01", 1.0))
                .containsExactly(null, List.of("Ann"), List.of("Ann"));
        assertThat(rows(pools.lookup(database, "people", "born", "name"), "x", LocalDate.of(1990, 1, 2)))
                .containsExactly(null, List.of("Ann"));
    }

    @Test
    void keepsAValueThatIsNotOfItsColumnsType() throws SQLException {
        ConnectionPool database = database();
        execute(
                database,
                "CREATE TABLE loose (id INT, n INT, flag BOOLEAN, data BLOB)",
                "INSERT INTO loose VALUES (1, 9007199254740993, 1, x'00ff'), (2, 'many', 7, 1.5)");
        Object[] found = pools.lookup(database, "loose", "id", "n,flag,data").lookUp(List.of(3, 1, 2), flowFile());

        assertThat(((DataRecord) found[1]).get("n")).isEqualTo(9007199254740993L);
        assertThat(((DataRecord) found[1]).schema().fields())
                .extracting(Field::type)
                .containsExactly(Type.Simple.LONG, Type.Simple.BOOLEAN, Type.Simple.BYTES);
        assertThat(((DataRecord) found[2]).schema().fields())
                .extracting(Field::type)
                .containsExactly(Type.Simple.STRING, Type.Simple.INT, Type.Simple.DOUBLE);
    }

    @Test
    void remembersRowsUntilTheyExpireButNotTheirAbsence() throws SQLException {
        ConnectionPool database = people();
        LookupService cached = pools.lookup(database, "people", "id", "name", 10, Duration.ofMinutes(1));
        LookupService uncached = pools.lookup(database, "people", "id", "name");
        assertThat(rows(cached, 1, 2)).isEqualTo(rows(uncached, 1, 2)).containsExactly(List.of("Ann"), null);

        execute(database, "UPDATE people SET name = 'Anne'", "INSERT INTO people (id, name) VALUES (2, 'Bo')");
        assertThat(rows(cached, 1, 2)).containsExactly(List.of("Ann"), List.of("Bo"));
        assertThat(rows(uncached, 1)).containsExactly(List.of("Anne"));

        pools.time.advance(Duration.ofMinutes(1));
        assertThat(rows(cached, 1)).containsExactly(List.of("Anne"));
    }

    @Test
    void takesOnlyNamesFromAttributesAndCachesEachSelectionApart() throws SQLException {
        LookupService lookup = pools.lookup(people(), "${table}", "id", "${column}", 10, null);
        Function<FlowFile, Object> first = file -> ((DataRecord) lookup.lookUp(List.of(1), file)[0]).get(0);

        assertThat(first.apply(flowFile("table", "people", "column", "name"))).isEqualTo("Ann");
        assertThat(first.apply(flowFile("table", "main.\"people\"", "column", "born")))
                .isEqualTo("1990-01-02");
        assertThatThrownBy(() -> first.apply(flowFile("table", "people --", "column", "name")))
                .isInstanceOf(BadDataException.class)
                .hasMessageContaining("${table} gives \"people --\", which is not the name of a table or column");
        assertThatThrownBy(() -> first.apply(flowFile("table", "poeple", "column", "name")))
                .isInstanceOf(BadDataException.class)
                .hasMessageContaining("no such table: poeple");
    }

    @Test
    void goesOnOnceADamagedFileIsReplaced() throws Exception {
        people().close();
        Path damaged = Files.writeString(folder.resolve("live.db"), "not a database ".repeat(100));
        LookupService lookup =
                pools.lookup(pools.open("jdbc:sqlite:" + damaged, "org.sqlite.JDBC"), "people", "id", "name");
        assertThatThrownBy(() -> rows(lookup, 1))
                .isInstanceOf(OutageException.class)
                .hasMessageContainingAll("live.db", "not a database");

        Files.move(folder.resolve("shop.db"), damaged, StandardCopyOption.REPLACE_EXISTING);
        assertThat(rows(lookup, 1)).containsExactly(List.of("Ann"));
    }

    private ConnectionPool people() throws SQLException {
        ConnectionPool database = database();
        execute(
                database,
                "CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT, born DATE)",
                "INSERT INTO people VALUES (1, 'Ann', '1990-01-02')");
        return database;
    }

    @Nested
    class Reads extends ReadContract {
        Reads() {
            super(() -> db());
        }
    }

    @Nested
    class Writes extends WriteContract {
        Writes() {
            super(() -> db());
        }
    }

    @Nested
    class Increments extends IncrementContract {
        Increments() {
            super(() -> db());
        }
    }

    private Db db() {
        return Db.sqlite(folder.resolve("steps.db"));
    }
}
