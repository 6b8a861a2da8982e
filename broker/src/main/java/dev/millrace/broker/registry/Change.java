package dev.millrace.broker.registry;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** One entry of the log: a JSON object with the format's version, the kind of change, and that record's fields. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "change")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Change.Add.class, name = "add"),
    @JsonSubTypes.Type(value = Change.Delete.class, name = "delete"),
    @JsonSubTypes.Type(value = Change.Configure.class, name = "configure")
})
sealed interface Change {
    int FORMAT = 1;

    record Add(String subject, int version, int id, String schema, List<Definition.Reference> references)
            implements Change {}

    record Delete(String subject, List<Integer> versions, boolean permanent) implements Change {}

    /**
     * @param subject empty for the level of subjects that have none of their own
     * @param level null to remove it
     */
    record Configure(String subject, @Nullable Compatibility level) implements Change {}

    default byte[] encode() {
        ObjectNode entry = JsonMapper.shared().valueToTree(this);
        return JsonMapper.shared().writeValueAsBytes(entry.put("format", FORMAT));
    }

    static Change decode(byte[] entry) throws IOException {
        try {
            JsonNode json = JsonMapper.shared().readTree(entry);
            int format = json.path("format").asInt(0);
            if (format == FORMAT) return JsonMapper.shared().treeToValue(json, Change.class);
            throw format > FORMAT
                    ? new IOException("The registry's topic has an entry of format " + format
                            + ". Use the newer Millrace that wrote it.")
                    : foreign(null);
        } catch (JacksonException e) {
            throw foreign(e);
        }
    }

    private static IOException foreign(@Nullable Exception cause) {
        return new IOException(
                "The registry's topic has a message that the registry did not write. Start with a new data folder.",
                cause);
    }
}
