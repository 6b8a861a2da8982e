package dev.millrace.records.sql;

import static dev.millrace.api.record.Type.Simple.BYTES;
import static dev.millrace.api.record.Type.Simple.DOUBLE;
import static dev.millrace.api.record.Type.Simple.INT;
import static dev.millrace.api.record.Type.Simple.LONG;
import static dev.millrace.api.record.Type.Simple.STRING;
import static dev.millrace.api.record.Type.Simple.TIMESTAMP;
import static dev.millrace.records.sql.Table.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.setting.DataSize;
import java.io.File;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordQueriesTest {
    private static final Schema ADDRESS =
            new Schema(List.of(Field.optional("city", STRING), Field.optional("zip", INT)));
    private static final Instant PRECISE = Instant.parse("2021-03-04T10:00:00.123456789Z");
    private static final Table ORDERS = Table.of(
            new Schema(List.of(
                    Field.required("id", INT),
                    Field.optional("name", STRING),
                    Field.optional("amount", new Type.Decimal(22, 2)),
                    Field.optional("weight", new Type.OneOf(List.of(INT, DOUBLE))),
                    Field.optional("big", LONG),
                    Field.optional("placed", TIMESTAMP),
                    Field.optional("address", ADDRESS),
                    Field.optional("tags", new Type.ListOf(STRING, true)),
                    Field.optional("extra", new Type.MapOf(STRING, true)),
                    Field.optional("raw data", BYTES))),
            row(
                    1,
                    "Ann",
                    new BigDecimal("1.5"),
                    10,
                    Long.MAX_VALUE,
                    PRECISE,
                    DataRecord.of(ADDRESS, "Köln", 50667),
                    List.of("a", "b"),
                    Map.of("k", "v"),
                    "xy".getBytes(UTF_8)),
            row(
                    2,
                    "東京",
                    new BigDecimal("1.50"),
                    2.5,
                    Long.MAX_VALUE - 1,
                    null,
                    DataRecord.of(ADDRESS, "Bern", 3001),
                    List.of("c"),
                    Map.of(),
                    null),
            row(3, "Ann", new BigDecimal("12345678901234567890.12"), null, 5L, null, null, null, null, null));

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            SELECT name, COUNT(*), SUM(amount) FROM FLOWFILE GROUP BY name ORDER BY 1 => Ann|2|12345678901234567891.62; 東京|1|1.50
            SELECT COUNT(DISTINCT amount), SUM(id), AVG(id), MAX(weight) FROM FLOWFILE => 2|6|2|10.0
            SELECT CAST(weight AS DOUBLE), weight FROM FLOWFILE WHERE MOD(id, 3) = 1 => 10.0|10
            SELECT id FROM FLOWFILE ORDER BY name DESC, weight LIMIT 2 OFFSET 1 => 1; 3
            SELECT id FROM FLOWFILE WHERE id IN (SELECT id + 1 FROM FLOWFILE) ORDER BY id DESC LIMIT 5 => 3; 2
            SELECT id FROM FLOWFILE WHERE id IN (SELECT id FROM FLOWFILE ORDER BY amount DESC LIMIT 1) => 3
            SELECT name FROM FLOWFILE EXCEPT SELECT 'Ann' => 東京
            SELECT address, COUNT(*) FROM FLOWFILE WHERE id = 2 GROUP BY address => {"city":"Bern","zip":3001}|1
            SELECT a.id, b.id AS n FROM FLOWFILE a FULL JOIN FLOWFILE b ON a.id > b.id + 1 ORDER BY 1, 2 => 1|; 2|; 3|1; |2; |3
            SELECT AVG(amount) FROM FLOWFILE WHERE id < 3 => 1.5
            SELECT amount / 4, amount / 7 FROM FLOWFILE WHERE id > 1 => 0.375|0.2142857142857143; 3086419725308641972.53|1763668414462081127.16
            SELECT id FROM FLOWFILE WHERE big = 9223372036854775806 AND MOD(id, 1) = 0 AND name = '東京' => 2
            SELECT amount, weight, placed FROM FLOWFILE ORDER BY weight DESC NULLS LAST LIMIT 2 => 1.5|10|2021-03-04T10:00:00.123456789Z; 1.50|2.5|
            SELECT a.weight, b.id FROM FLOWFILE a LEFT JOIN FLOWFILE b ON a.amount = b.amount AND a.id < b.id ORDER BY a.id => 10|2; 2.5|; |
            SELECT weight FROM FLOWFILE WHERE id = 1 UNION ALL SELECT weight FROM FLOWFILE WHERE id = 2 => 10; 2.5
            SELECT id, SUM(id) OVER (PARTITION BY name ORDER BY id) FROM FLOWFILE ORDER BY id => 1|1; 2|2; 3|4
            SELECT id FROM FLOWFILE f WHERE id > (SELECT MIN(id) FROM FLOWFILE g WHERE g.name = f.name) => 3
            SELECT id, tag FROM FLOWFILE, UNNEST(tags) AS t(tag) WHERE id < 3 => 1|a; 1|b; 2|c
            SELECT tags[2], extra['k'], address['zip'], OCTET_LENGTH("raw data"), MAX("raw data") OVER () FROM FLOWFILE LIMIT 1 => b|v|50667|2|xy
            SELECT RPATH(address, '/zip'), RPATH_STRING(extra, '.[''k'']') FROM FLOWFILE WHERE RPATH_INT(address, '/zip') > 4000 => 50667|v
            SELECT CASE MOD(id, 2) WHEN 0 THEN 'even' ELSE 'odd' END || '.' FROM FLOWFILE => odd.; even.; odd.
            SELECT ROW(id, name) AS "a row", CURRENT_DATE > DATE '2020-01-01' FROM FLOWFILE LIMIT 1 => {"EXPR$0":1,"EXPR$1":"Ann"}|true
            """)
    void runs(String sql, String expected) {
        assertThat(String.join("; ", ORDERS.query(sql).texts())).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            SELECT nmae FROM FLOWFILE => there is no column "nmae" (column 8). => Did you mean "name"?
            SELECT * FROM ORIGINALS => Object 'ORIGINALS' not found => The one table is FLOWFILE
            SELECT id, id FROM FLOWFILE => two of its columns are named "id" => AS
            SELECT CAST(name AS INT) FROM FLOWFILE => at record 1, a value is not a number => "Ann"
            SELECT big + id FROM FLOWFILE => at record 1, a calculation has no exact result => overflow
            SELECT SUM(big) FROM FLOWFILE => a calculation has no exact result => overflow
            SELECT SUM(big) OVER () FROM FLOWFILE => a calculation has no exact result => overflow
            SELECT 1 / (id - 2) FROM FLOWFILE => at record 2 => by zero
            SELECT RPATH_STRING(address, '/*') FROM FLOWFILE => selects 2 values => RPATH
            SELECT * FROM FLOWFILE WHERE id = ? => has a ? parameter => ${name}
            DELETE FROM FLOWFILE => is not a query => SELECT
            EXPLAIN PLAN FOR SELECT 1 => is not a query => SELECT
            WITH RECURSIVE r(n) AS (VALUES 1 UNION ALL SELECT n FROM r) SELECT * FROM r => WITH RECURSIVE is not supported => join
            """)
    void refuses(String sql, String problem, String detail) {
        assertThatThrownBy(() -> ORDERS.query(sql))
                .isInstanceOf(BadDataException.class)
                .hasMessageContainingAll("query \"q\": ", problem, detail);
    }

    @Test
    void refusesSqlThatIsNestedTooDeeply() {
        String sql = "SELECT " + "(".repeat(20_000) + "id" + ")".repeat(20_000) + " FROM FLOWFILE";
        assertThatThrownBy(() -> RecordQueries.check(sql)).hasMessageStartingWith("the SQL is nested too deeply");
    }

    @Test
    void givesAColumnOfNoFixedTypeTheTypeOfAllItsValues() {
        Table result =
                ORDERS.query("SELECT RPATH(address, CASE id WHEN 1 THEN '/zip' ELSE '/city' END) AS x FROM FLOWFILE");
        assertThat(result.schema().fields()).containsExactly(Field.optional("x", new Type.OneOf(List.of(INT, STRING))));
    }

    @Test
    void passesWholeRecordsThroughCalcite() {
        assertThat(ORDERS.query("SELECT * FROM FLOWFILE WHERE MOD(id, 2) = 0").records())
                .singleElement()
                .isSameAs(ORDERS.records().get(1));
    }

    @Test
    void takesAnInputWithNoRecordsAndSoNoFields() {
        Table nothing = Table.of(new Schema(List.of()));
        assertThat(nothing.query("SELECT name FROM FLOWFILE WHERE id > 1").records())
                .isEmpty();
        assertThat(nothing.query("SELECT COUNT(*) FROM FLOWFILE").texts()).containsExactly("0");
    }

    @Test
    void limitsWhatAQueryHoldsButNotWhatItReads() {
        Table many = Table.of(
                new Schema(List.of(Field.required("n", INT))),
                IntStream.range(0, 20_000).mapToObj(n -> row(n)).toArray(Object[][]::new));
        var engine = new RecordQueries(Clock.systemUTC(), DataSize.parse("100 KB"));

        assertThat(many.query(engine, "SELECT COUNT(*) FROM FLOWFILE GROUP BY MOD(n, 2)")
                        .texts())
                .containsExactly("10000", "10000");
        assertThat(many.query(engine, "SELECT n FROM FLOWFILE ORDER BY n DESC LIMIT 1")
                        .texts())
                .containsExactly("19999");
        for (String sql : List.of(
                "SELECT n FROM FLOWFILE ORDER BY n DESC",
                "SELECT DISTINCT n FROM FLOWFILE",
                "SELECT COLLECT(n) FROM FLOWFILE",
                "SELECT RANK() OVER (ORDER BY n) FROM FLOWFILE",
                "SELECT a.n FROM FLOWFILE a JOIN FLOWFILE b ON a.n = b.n")) {
            assertThatThrownBy(() -> many.query(engine, sql), sql)
                    .hasMessageContainingAll("would hold more than 100 KB", "Query Memory Limit");
        }
    }

    @Test
    void sharesOnePlanBetweenThreads() {
        var engine = new RecordQueries(Clock.systemUTC(), Table.ROOMY);
        String sql = "SELECT SUM(id) FROM FLOWFILE WHERE name LIKE 'A%' OR RPATH_INT(address, '/zip') > 0";
        List<String> sums = IntStream.range(0, 300)
                .parallel()
                .mapToObj(i -> new Table(ORDERS.schema(), ORDERS.records().subList(0, 1 + i % 3)))
                .map(table -> table.query(engine, sql).texts().getFirst())
                .toList();
        assertThat(sums)
                .isEqualTo(IntStream.range(0, 300)
                        .mapToObj(i -> List.of("1", "3", "6").get(i % 3))
                        .toList());
    }

    @Test
    void runsAPlainQueryWithoutCalcite() throws Exception {
        var jars = new ArrayList<URL>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            if (!entry.contains("calcite")) jars.add(Path.of(entry).toUri().toURL());
        }
        try (var loader = new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            var run = (Supplier<?>)
                    loader.loadClass(PlainRun.class.getName()).getConstructor().newInstance();
            assertThat(run.get()).isEqualTo(List.of("A"));
        }
    }

    public static final class PlainRun implements Supplier<List<String>> {
        @Override
        public List<String> get() {
            String sql = "SELECT UPPER(s) FROM FLOWFILE WHERE s LIKE 'a%'";
            RecordQueries.check(sql);
            return Table.of(new Schema(List.of(Field.optional("s", STRING))), row("a"), row("b"))
                    .query(sql)
                    .texts();
        }
    }
}
