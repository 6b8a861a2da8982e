package dev.millrace.sql;

import dev.millrace.api.BadDataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Dynamic;
import java.util.SequencedMap;

/** Stands for several pools, and uses the one that a FlowFile's attribute database.name names. */
@Component(nifi = "org.apache.nifi.dbcp.DBCPConnectionPoolLookup", bundle = "nifi-dbcp-service-nar")
public record DBCPConnectionPoolLookup(Settings settings) implements Database {
    private static final String ATTRIBUTE = "database.name";

    /** @param pools One property for each pool, whose name is the attribute's value. */
    public record Settings(@Dynamic SequencedMap<String, Database> pools) {}

    public DBCPConnectionPoolLookup {
        if (settings.pools().isEmpty()) {
            throw new BadDataException(
                    "it has no pools. Add a property for each, named as " + ATTRIBUTE + " will name it.");
        }
    }

    @Override
    public ConnectionPool choose(FlowFile file) {
        String name = file.attribute(ATTRIBUTE);
        Database pool = name == null ? null : settings.pools().get(name);
        if (pool != null) return pool.choose(file);
        throw new BadDataException("The attribute %s is %s. Set it to one of %s."
                .formatted(
                        ATTRIBUTE,
                        name == null ? "missing" : '"' + name + '"',
                        settings.pools().keySet()));
    }
}
