package dev.millrace.processors.record;

import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.LookupService;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A lookup service for the tests, which answers in each of the ways that a real one can. */
@Component
public record Countries(Settings settings) implements LookupService {
    private static final Map<String, String> NAMES = Map.of("FR", "France", "CI", "Côte d’Ivoire");
    private static final Schema NAMED = new Schema(List.of(Field.required("name", Type.Simple.STRING)));
    private static final Schema COASTAL = NAMED.with(Field.required("coast", Type.Simple.INT));

    /**
     * @param answer What a known key gives.
     * @param keyNames The parts of the key, with commas between them. Their values are joined to make the code.
     */
    public record Settings(
            @Property("Answer") @Default("RECORD") Answer answer,
            @Property("Key Names") @Default("key") String keyNames) {}

    public enum Answer {
        /** The country's name. */
        @Choice("name")
        NAME,
        /** A record, whose fields depend on the country. */
        @Choice("record")
        RECORD,
        /** The number of keys in the call. */
        @Choice("batch size")
        BATCH_SIZE,
        /** Nothing: the store is away. */
        @Choice("outage")
        OUTAGE
    }

    @Override
    public List<String> keyNames() {
        return List.of(settings.keyNames.split(",", -1));
    }

    @Override
    public @Nullable Object[] lookUp(List<Object> keys, FlowFile attributes) {
        return keys.stream().map(key -> answer(key, keys.size())).toArray();
    }

    private @Nullable Object answer(Object key, int batchSize) {
        String code = key instanceof List<?> parts
                ? parts.stream().map(String::valueOf).collect(Collectors.joining())
                : key.toString();
        String name = NAMES.get(code);
        if (name == null) return null;
        return switch (settings.answer) {
            case NAME -> name;
            case RECORD -> code.equals("CI") ? DataRecord.of(COASTAL, name, 515) : DataRecord.of(NAMED, name);
            case BATCH_SIZE -> batchSize;
            case OUTAGE -> throw new OutageException("the country table is away");
        };
    }
}
