package dev.millrace.script.nifi;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which of this package's classes stands in for one that a script knows from NiFi, in whatever package that is. */
public final class NifiNames {
    private static final Pattern NIFI_CLASS = Pattern.compile("org\\.apache\\.nifi(?:\\.[a-z]\\w*)+\\.([A-Z][\\w$]*)");
    private static final Map<String, Class<?>> STAND_INS = Map.ofEntries(
            Map.entry("FlowFile", ScriptFile.class),
            Map.entry("SessionFile", ScriptFile.class),
            Map.entry("ProcessSession", ScriptSession.class),
            Map.entry("ProcessContext", ScriptContext.class),
            Map.entry("PropertyValue", ScriptProperty.class),
            Map.entry("ComponentLog", ScriptLog.class),
            Map.entry("Relationship", Relationship.class),
            Map.entry("ProcessException", ProcessException.class),
            Map.entry("CoreAttributes", CoreAttributes.class),
            Map.entry("InputStreamCallback", Callbacks.InputStreamCallback.class),
            Map.entry("OutputStreamCallback", Callbacks.OutputStreamCallback.class),
            Map.entry("StreamCallback", Callbacks.StreamCallback.class),
            Map.entry("Scope", ScriptState.Scope.class),
            Map.entry("StateManager", ScriptState.class),
            Map.entry("StateMap", ScriptState.StateMap.class),
            Map.entry("DBCPService", ScriptDatabase.class),
            Map.entry("LookupService", ScriptLookup.class),
            Map.entry("DistributedMapCacheClient", ScriptCache.class),
            Map.entry("Serializer", ScriptCache.Serializer.class),
            Map.entry("Deserializer", ScriptCache.Deserializer.class),
            Map.entry("Record", ScriptRecord.class),
            Map.entry("MapRecord", ScriptRecord.class),
            Map.entry("RecordSchema", RecordSchema.class),
            Map.entry("SimpleRecordSchema", RecordSchema.class),
            Map.entry("RecordField", RecordSchema.RecordField.class),
            Map.entry("RecordFieldType", RecordFieldType.class),
            Map.entry("DataType", RecordFieldType.DataType.class));

    private NifiNames() {}

    public static @Nullable Class<?> standInFor(String className) {
        Matcher nifi = NIFI_CLASS.matcher(className);
        return nifi.matches() ? STAND_INS.get(nifi.group(1)) : null;
    }
}
