package dev.millrace.records.avro;

import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.Schema;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import dev.millrace.records.SchemaAccess;
import dev.millrace.records.SchemaText;
import org.jspecify.annotations.Nullable;

/**
 * The one schema to give all records, whichever they were written with.
 *
 * @param text The schema that all records are converted to, by Avro's rules of schema resolution. If neither this nor
 *     Reader Schema Name is set, each record keeps the schema that it was written with.
 * @param name As Reader Schema Text, but the name of a schema in the registry.
 * @param version The version of that schema; the latest if left out.
 */
public record ReaderSchema(
        @Property(value = TEXT, since = Property.Since.MILLRACE) @Nullable
        Expression<SchemaText> text,

        @Property(value = NAME, since = Property.Since.MILLRACE) @Nullable
        Expression<String> name,

        @Property(value = "Reader Schema Version", since = Property.Since.MILLRACE, min = 1)
        @When(property = NAME)
        @Nullable
        Integer version) {
    private static final String TEXT = "Reader Schema Text";
    private static final String NAME = "Reader Schema Name";

    public ReaderSchema {
        if (text != null && name != null)
            throw new SettingException(NAME, "it cannot be set together with \"" + TEXT + "\". Remove one.");
    }

    /** Null if none is given. */
    @Nullable
    Schema find(FlowFile attributes, SchemaAccess access) {
        if (text != null) return text.evaluate(attributes).schema();
        return name == null ? null : access.named(name.evaluate(attributes).strip(), version);
    }
}
