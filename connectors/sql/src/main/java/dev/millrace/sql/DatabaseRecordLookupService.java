package dev.millrace.sql;

import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.Types;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import org.jspecify.annotations.Nullable;

/**
 * Looks a key up in a database table, and gives the first matching row as a record. The keys of a batch that are not in
 * the cache share their queries.
 */
@Component(nifi = "org.apache.nifi.lookup.db.DatabaseRecordLookupService", bundle = "nifi-lookup-services-nar")
public final class DatabaseRecordLookupService extends TableLookup {
    /**
     * @param valueColumns The columns to give, separated by commas; all of them if this is not set. Any that come from
     *     attributes must be only names.
     * @param defaultPrecision The number of digits of a decimal column that declares none. A longer value widens it.
     * @param defaultScale How many of those digits follow the point. A longer value widens it.
     */
    public record Settings(
            @Include TableLookup.Settings lookup,

            @Property(value = "Lookup Value Columns", nifi23 = "dbrecord-lookup-value-columns") @Nullable
            Expression<String> valueColumns,

            @Property(value = "Default Decimal Precision", nifi23 = "dbf-default-precision", min = 1) @Default("10")
            Expression<Integer> defaultPrecision,

            @Property(value = "Default Decimal Scale", nifi23 = "dbf-default-scale", min = 0) @Default("0")
            Expression<Integer> defaultScale) {}

    public DatabaseRecordLookupService(Settings settings) {
        super(
                settings.lookup(),
                settings.valueColumns(),
                file -> reading(settings, file),
                settings.defaultPrecision().constant().isPresent()
                        && settings.defaultScale().constant().isPresent());
    }

    private static RowReader.Options reading(Settings settings, FlowFile file) {
        int scale = settings.defaultScale().evaluate(file);
        return RowReader.Options.of(
                Types.decimal(settings.defaultPrecision().evaluate(file) - scale, scale), RowReader.Typing.KEPT);
    }
}
