package dev.millrace.records.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFile;
import dev.millrace.expression.Environment;
import dev.millrace.expression.ExpressionLanguage;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTemplateTest {
    private static final String[] PIECES = {"'", "\"", "\\", "--", "*/", "/*", "\\u0027", "a", " ", ", 1 AS x", "''"};

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT '<${v}>'",
                "SELECT E'<${v}>'",
                "SELECT /* it's ${v} */ '<${v}>'",
                "SELECT /*/ ' */ '<${v}>' -- ${v}",
                "SELECT // it's ${v}\n'<${v}>'",
                "SELECT CASE WHEN 'e' LIKE'\\' THEN \"it's\" ELSE'<${v}>' END",
                "SELECT 1 AS \"<${v}>\""
            })
    void keepsAnyValueInsideItsQuotes(String template) throws SqlParseException {
        var random = new Random(1);
        for (int i = 0; i < 200; i++) {
            String value =
                    random.ints(5, 0, PIECES.length).mapToObj(n -> PIECES[n]).collect(Collectors.joining());
            String sql = evaluate(template, value, true);
            var select =
                    (SqlSelect) SqlParser.create(sql, CalcitePlanner.PARSER).parseStmt();
            assertThat(select.getSelectList()).as(sql).hasSize(1);
            assertThat(textIn(select.getSelectList().getFirst())).as(sql).isEqualTo("<" + value + ">");
        }
    }

    @Test
    void pastesValuesInOutsideQuotesOrWhenAskedTo() {
        assertThat(evaluate("WHERE ${v} AND b = 'c'", "a = 'b'", true)).isEqualTo("WHERE a = 'b' AND b = 'c'");
        assertThat(evaluate("WHERE a IN ('${v}')", "b','c", false)).isEqualTo("WHERE a IN ('b','c')");
    }

    private static String textIn(SqlNode node) {
        return switch (node) {
            case SqlLiteral literal -> literal.getValueAs(String.class);
            case SqlCall call -> textIn(call.getOperandList().getLast());
            default -> ((SqlIdentifier) node).getSimple();
        };
    }

    private static String evaluate(String template, String value, boolean guarded) {
        return new SqlTemplate(ExpressionLanguage.compile(template, Environment.system()), guarded)
                .evaluate(FlowFile.create(Bytes.EMPTY, 0).with("v", value));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            MYSQL | '${v}' "${v}" `${v}` # ${v} | \\'"` | ~'\\\\''"`' "\\\\'""`" `\\'"``` #  ~
            PLAIN_MYSQL | '${v}' | \\' | '\\\'''
            SQL_SERVER | [${v}] /* /* */ ' */ '${v}' | ]' | []]'] /* /* */ ' */ ']\'''
            POSTGRESQL | a[1] $q$it's$q$ '${v}' | ' | a[1] $q$it's$q$ \''\''
            POSTGRESQL | DO $q$ SELECT '${v}' $q$ | ' | DO $q$ SELECT \''\'' $q$
            """)
    void followsEachDatabasesQuotes(Lexicon lexicon, String sql, String value, String expected) {
        var template = new SqlTemplate(ExpressionLanguage.compile(sql, Environment.system()), true);
        assertThat(template.evaluate(FlowFile.create(Bytes.EMPTY, 0).with("v", value), lexicon))
                .isEqualTo(expected);
    }

    @Test
    void refusesAValueThatEndsDollarQuotes() {
        var template =
                new SqlTemplate(ExpressionLanguage.compile("DO $q$ SELECT '${v}' $q$", Environment.system()), true);
        assertThatThrownBy(
                        () -> template.evaluate(FlowFile.create(Bytes.EMPTY, 0).with("v", "a$q$b"), Lexicon.POSTGRESQL))
                .hasMessageStartingWith("A value holds $q$, which would end the quotes");
    }

    @Test
    void splitsAScriptOutsideQuotesAndComments() {
        assertThat(Lexicon.POSTGRESQL.statements("a ';' -- ;\n; DO $$ b; c $$;; d\\; e;"))
                .containsExactly("a ';' -- ;", "DO $$ b; c $$", "d; e");
    }
}
