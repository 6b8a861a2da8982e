package dev.millrace.records.lookup;

import dev.millrace.api.FlowFile;
import dev.millrace.api.record.LookupService;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.expression.path.Texts;
import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** Looks up text among its own properties. */
@Component(nifi = "org.apache.nifi.lookup.SimpleKeyValueLookupService", bundle = "nifi-lookup-services-nar")
public record SimpleKeyValueLookupService(Settings settings) implements LookupService {
    /** @param values One value per property, whose name is its key. */
    public record Settings(@Dynamic(environment = true) SequencedMap<String, String> values) {}

    @Override
    public List<String> keyNames() {
        return List.of("key");
    }

    @Override
    public @Nullable Object[] lookUp(List<Object> keys, FlowFile attributes) {
        @Nullable Object[] found = new Object[keys.size()];
        for (int i = 0; i < found.length; i++) found[i] = settings.values().get(Texts.of(keys.get(i)));
        return found;
    }
}
