package dev.millrace.records.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class PlainQueryTest {
    @Test
    void givesWhatCalciteGives() throws IOException {
        compareWithCalcite(1, 80);
    }

    @Test
    @Tag("slow")
    void givesWhatCalciteGivesForManyMoreQueries() throws IOException {
        compareWithCalcite(2, 1500);
    }

    @Test
    void acceptsNothingThatCalciteRefusesToParse() {
        var queries = new RandomQueries(3);
        var random = new Random(3);
        String[] debris = {
            "", "", " ", "(", ")", ",", ".", "'", "\"", "-", "--", "/", "*", " NOT ", " AS ", "1", "e", "\n", ";", "x'"
        };
        int accepted = 0;
        for (int i = 0; i < 4000; i++) {
            var damaged = new StringBuilder(queries.query());
            int at = random.nextInt(damaged.length());
            String sql = damaged.replace(at, at + random.nextInt(4), debris[random.nextInt(debris.length)])
                    .toString();
            if (PlainParser.parse(sql).isEmpty()) continue;
            accepted++;
            assertThatCode(() -> CalcitePlanner.check(sql)).as(sql).doesNotThrowAnyException();
        }
        assertThat(accepted).isGreaterThan(200);
    }

    @Test
    void leavesToCalciteEveryWordThatItDoesNotTakeAsAName() {
        Stream<String> keywords = SqlParser.create("", CalcitePlanner.PARSER).getMetadata().getTokens().stream()
                .filter(word -> word.matches("\\w+") && !parsesAsName(word));
        Stream<String> bareFunctions = SqlStdOperatorTable.instance().getOperatorList().stream()
                .filter(operator -> operator.getSyntax().name().startsWith("FUNCTION_ID"))
                .map(SqlOperator::getName);
        assertThat(Tokens.RESERVED)
                .containsAll(Stream.concat(keywords, bareFunctions).toList());
    }

    @Test
    void passesSelectedRecordsOnUntouched() {
        Table table = new RandomQueries(4).table();
        Table result = table.query("SELECT * FROM FLOWFILE WHERE level IS NOT NULL LIMIT 1");
        assertThat(result.schema()).isSameAs(table.schema());
        assertThat(result.records()).singleElement().isSameAs(table.records().getFirst());
    }

    private static boolean parsesAsName(String word) {
        String sql =
                "SELECT #, 1 #, # AS #, #.# #, (#), - 1 + # * #, UPPER(#), TRIM(#), COALESCE(#, #), CAST(# AS INT), "
                        + "CASE WHEN # THEN # ELSE # END, SUBSTRING(# FROM 1) FROM t # "
                        + "WHERE # = # AND NOT # OR # IN (#) OR # LIKE # OR # BETWEEN # AND # OR # IS NULL LIMIT 1";
        try {
            SqlParser.create(sql.replace("#", word), CalcitePlanner.PARSER).parseStmt();
            return true;
        } catch (SqlParseException e) {
            return false;
        }
    }

    private static void compareWithCalcite(long seed, int count) throws IOException {
        var queries = new RandomQueries(seed);
        Table table = queries.table();
        var differing = new ArrayList<String>();
        int compared = 0;
        for (int i = 0; i < count; i++) {
            String sql = queries.query();
            Optional<Table> plain = runPlain(sql, table);
            if (plain.isEmpty()) continue;
            compared++;
            Table expected = table.queryWithCalcite(sql);
            if (!plain.get().schema().equals(expected.schema())) {
                differing.add(sql + "\n"
                        + difference(
                                plain.get().schema().fields(), expected.schema().fields()));
            } else if (!plain.get().rows().equals(expected.rows())) {
                differing.add(sql + "\n" + difference(plain.get().rows(), expected.rows()));
            }
        }
        assertThat(differing).isEmpty();
        assertThat(compared).isGreaterThan(count / 2);
    }

    private static String difference(List<?> plain, List<?> calcite) {
        int at = Arrays.mismatch(plain.toArray(), calcite.toArray());
        return "at %d the plain compiler gives %s and Calcite %s%n"
                .formatted(
                        at,
                        plain.stream().skip(at).findFirst(),
                        calcite.stream().skip(at).findFirst());
    }

    private static Optional<Table> runPlain(String sql, Table table) {
        try {
            return PlainCompiler.compile(PlainParser.parse(sql).orElseThrow(), table.schema())
                    .map(query -> new Table(
                            query.schema(),
                            table.records().stream()
                                    .map(query::apply)
                                    .filter(Objects::nonNull)
                                    .limit(query.limit())
                                    .toList()));
        } catch (NotPlainException e) {
            return Optional.empty();
        }
    }
}
