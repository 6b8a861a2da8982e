package dev.millrace.processors.attribute;

import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.record.LookupService;
import dev.millrace.api.record.TimeFormats;
import dev.millrace.api.record.Values;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.processors.content.EachFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sets attributes to what a lookup service has for some keys. */
@Component(
        nifi = "org.apache.nifi.processors.standard.LookupAttribute",
        routes = {
            "matched: At least one attribute was set.",
            "unmatched: None was.",
            "failure: A key could not be worked out or looked up."
        })
public final class LookupAttribute implements Processor {
    private static final String SERVICE = "Lookup Service";

    /**
     * @param service Finds the values. Its key must have one part.
     * @param includeEmpty Whether an attribute is also set if its value is blank, to nothing, or is not found, to the
     *     text {@code null}. Every FlowFile is then matched.
     * @param keys One per property: its name is the attribute to set, and its value is the key.
     */
    public record Settings(
            @Property(value = SERVICE, nifi23 = "lookup-service")
            LookupService service,

            @Property(value = "Include Empty Values", nifi23 = "include-empty-values") @Default("true")
            boolean includeEmpty,

            @Dynamic SequencedMap<String, Expression<String>> keys) {}

    private final Settings settings;

    public LookupAttribute(Settings settings) {
        if (settings.keys().isEmpty()) {
            throw new SettingException(
                    "Attribute", "there is nothing to look up. Add a property such as country = ${country.code}.");
        }
        List<String> parts = settings.service().keyNames();
        if (parts.size() != 1) {
            throw new SettingException(SERVICE, "its key must have one part, but has " + parts + ". Use LookupRecord.");
        }
        this.settings = settings;
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.MATCHED, Route.UNMATCHED, Route.FAILURE);
    }

    @Override
    public Purity purity() {
        return EachFile.purityOf(settings.keys().values());
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        EachFile.orFail(batch, out, file -> {
            Map<String, String> found = lookUp(file);
            out.send(found.isEmpty() ? Route.UNMATCHED : Route.MATCHED, file.with(found));
        });
    }

    private Map<String, String> lookUp(FlowFile file) {
        var keys = new ArrayList<Object>();
        for (Expression<String> key : settings.keys().values()) keys.add(key.evaluate(file));
        @Nullable Object[] values = settings.service().lookUp(keys, file);

        var found = new LinkedHashMap<String, String>();
        int next = 0;
        for (String name : settings.keys().keySet()) {
            Object value = values[next++];
            String text = Values.text(value, TimeFormats.NONE);
            if (!text.isBlank()) found.put(name, text);
            else if (settings.includeEmpty()) found.put(name, value == null ? "null" : "");
        }
        return found;
    }
}
