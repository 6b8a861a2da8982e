package dev.millrace.flow.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A controller service, for its group and those inside it. It runs if something uses it, whatever its state. */
public record ServiceSpec(Header header, Configuration configuration, Options options) implements Element, Configured {
    public static final List<Option<?>> OPTIONS = List.of(Option.BULLETIN_LEVEL);

    public static ServiceSpec of(String name, String type) {
        return new ServiceSpec(Header.named(name), Configuration.of(type), Options.DEFAULTS);
    }

    public ServiceSpec with(String property, @Nullable String value) {
        return with(configuration.with(property, PropertyValue.of(value)));
    }

    @Override
    public ServiceSpec with(Configuration changed) {
        return new ServiceSpec(header, changed, options);
    }
}
