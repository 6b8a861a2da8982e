package dev.millrace.records.sql;

import dev.millrace.api.record.Type;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.linq4j.QueryProvider;
import org.apache.calcite.rel.type.TimeFrames;
import org.apache.calcite.schema.SchemaPlus;
import org.jspecify.annotations.Nullable;

/**
 * All that Calcite's generated code can reach during one run of a query.
 *
 * @param columnsRead the positions of the fields that the query computes with, rising; no others are decoded
 * @param constants what the code generator put aside
 */
record Execution(
        SchemaPlus tables,
        JavaTypeFactory types,
        int[] columnsRead,
        Map<String, Object> constants,
        List<QueryInput> inputs,
        Instant now,
        HeapLimit.Account account)
        implements DataContext {

    @Override
    public SchemaPlus getRootSchema() {
        return tables;
    }

    @Override
    public JavaTypeFactory getTypeFactory() {
        return types;
    }

    @Override
    public QueryProvider getQueryProvider() {
        return Linq4j.DEFAULT_PROVIDER;
    }

    @Override
    public @Nullable Object get(String name) {
        return switch (name) {
            case "utcTimestamp" -> now.toEpochMilli();
            case "currentTimestamp", "localTimestamp", "sysTimestamp" -> SqlValues.toSql(now, Type.Simple.TIMESTAMP);
            case "timeZone" -> TimeZone.getDefault();
            case "locale" -> Locale.ROOT;
            case "timeFrameSet" -> TimeFrames.CORE;
            case "user", "systemUser" -> "millrace";
            default -> constants.get(name);
        };
    }
}
