package dev.millrace.sql;

import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Looks a key up in a database table, and gives one column of the first matching row as text. The keys of a batch that
 * are not in the cache share their queries.
 */
@Component(nifi = "org.apache.nifi.lookup.db.SimpleDatabaseLookupService", bundle = "nifi-lookup-services-nar")
public final class SimpleDatabaseLookupService extends TableLookup {
    /** @param valueColumn The column to give. */
    public record Settings(
            @Include TableLookup.Settings lookup,

            @Property(value = "Lookup Value Column", nifi23 = "lookup-value-column")
            Expression<String> valueColumn) {}

    public SimpleDatabaseLookupService(Settings settings) {
        super(
                settings.lookup(),
                settings.valueColumn(),
                file -> RowReader.Options.of(new Type.Decimal(1, 0), RowReader.Typing.SQL_TEXT),
                true);
    }

    @Override
    public @Nullable Object[] lookUp(List<Object> keys, FlowFile attributes) {
        @Nullable Object[] values = super.lookUp(keys, attributes);
        for (int i = 0; i < values.length; i++) {
            Object value = values[i] instanceof DataRecord row ? row.get(0) : null;
            values[i] = value == null ? null : Values.text(value);
        }
        return values;
    }
}
