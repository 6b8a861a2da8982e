package dev.millrace.records.sql;

import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.expression.ExpressionLanguage;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * SQL with expressions in it. A value that lands inside a quoted literal or name stays inside it, and one inside a
 * comment is left out. Anywhere else it is SQL, as the flow's author meant it to be.
 */
public final class SqlTemplate {
    private final List<Expression<String>> parts;

    /** @param guarded whether to keep values inside their quotes; if not they are pasted in, as NiFi does */
    public SqlTemplate(Expression<String> sql, boolean guarded) {
        this.parts = guarded && sql.constant().isEmpty() ? ExpressionLanguage.parts(sql) : List.of(sql);
    }

    /** The SQL, for a query over records. */
    public String evaluate(FlowFile file) {
        return evaluate(file, Lexicon.CALCITE);
    }

    public String evaluate(FlowFile file, Lexicon lexicon) {
        if (parts.size() == 1) return parts.getFirst().evaluate(file);
        return build(file, lexicon, SqlText::appendSql).toString();
    }

    /** As {@link Lexicon#statements}. */
    public List<String> statements(FlowFile file, Lexicon lexicon) {
        if (parts.size() == 1) return lexicon.statements(parts.getFirst().evaluate(file));
        return build(file, lexicon, SqlText::appendScript).statements();
    }

    private SqlText build(FlowFile file, Lexicon lexicon, BiConsumer<SqlText, String> appendFixed) {
        var sql = new SqlText(lexicon);
        for (Expression<String> part : parts) {
            String text = part.evaluate(file);
            if (part.constant().isPresent()) appendFixed.accept(sql, text);
            else sql.appendValue(text);
        }
        return sql;
    }
}
