package dev.millrace.script.nifi;

import dev.millrace.api.MapCacheClient;
import dev.millrace.api.Service;
import dev.millrace.api.record.LookupService;
import dev.millrace.api.setting.SettingException;
import dev.millrace.sql.Database;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The controller services that a script has by name. */
public final class ScriptServices {
    private ScriptServices() {}

    /** A script's {@code CTL}. */
    public static Map<String, Object> standIns(Map<String, Service> services) {
        var standIns = new LinkedHashMap<String, Object>();
        services.forEach((name, service) -> standIns.put(name, standIn(name, service)));
        return named("CTL.", standIns);
    }

    /** A view that tells of a misspelt name, where a map would give null. */
    static <T> Map<String, T> named(String prefix, Map<String, T> values) {
        return new AbstractMap<>() {
            @Override
            public Set<Entry<String, T>> entrySet() {
                return Collections.unmodifiableSet(values.entrySet());
            }

            @Override
            public T get(Object name) {
                T value = values.get(name);
                if (value != null) return value;
                throw new ProcessException(
                        "The step has no property \"" + prefix + name + "\". Add it, with a service as its value.");
            }
        };
    }

    static ProcessException notDeclared(String way) {
        return new ProcessException(
                "Millrace has no " + way
                        + ". Use ExecuteGroovyScript, name the service in a property such as \"CTL.name\", and write CTL.name in the script.");
    }

    private static Object standIn(String name, Service service) {
        return switch (service) {
            case Database database -> new ScriptDatabase(database);
            case MapCacheClient cache -> new ScriptCache(cache);
            case LookupService lookup -> new ScriptLookup(lookup);
            default ->
                throw new SettingException(
                        "CTL." + name,
                        "a script can use a connection pool, a map cache client or a lookup service, but no "
                                + service.getClass().getSimpleName() + ".");
        };
    }
}
