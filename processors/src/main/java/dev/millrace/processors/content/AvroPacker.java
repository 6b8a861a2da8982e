package dev.millrace.processors.content;

import dev.millrace.api.BadDataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.Choice;
import dev.millrace.records.avro.AvroFile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Joins Avro files by copying their blocks, which are neither decoded nor compressed again. */
public final class AvroPacker implements Packer {
    public enum Metadata {
        /** Keeps the first member's, whatever the others have. */
        @Choice("Use First Metadata")
        FIRST,
        /** Keeps the first member's. A member with another value for one of those keys fails. */
        @Choice("Keep Only Common Metadata")
        COMMON,
        /** Keeps the first member's. A member with another value, or with a further key, fails. */
        @Choice("Do Not Merge Uncommon Metadata")
        SAME,
        /** Keeps none. */
        @Choice("Ignore Metadata")
        IGNORE
    }

    private final Metadata strategy;
    private final OutputStream target;
    private AvroFile.@Nullable Joined joined;

    AvroPacker(Metadata strategy, OutputStream target) {
        this.strategy = strategy;
        this.target = target;
    }

    @Override
    public @Nullable String add(FlowFile member) throws IOException {
        AvroFile file;
        try {
            file = AvroFile.check(member.content());
        } catch (BadDataException e) {
            return e.getMessage();
        }
        if (joined == null) joined = file.startJoined(target, strategy != Metadata.IGNORE);
        String difference = difference(joined.model(), file);
        if (difference != null) {
            return "Its " + difference + " is not that of the first Avro file in the bin. Keep such files apart with a"
                    + " Correlation Attribute Name.";
        }
        joined.append(file);
        return null;
    }

    private @Nullable String difference(AvroFile model, AvroFile file) {
        if (!model.hasSchemaOf(file)) return "schema";
        if (!model.hasCodecOf(file)) return "codec";
        if (strategy == Metadata.FIRST || strategy == Metadata.IGNORE) return null;
        Map<String, byte[]> wanted = model.userMetadata();
        for (var entry : file.userMetadata().entrySet()) {
            byte[] value = wanted.get(entry.getKey());
            boolean differs = value == null ? strategy == Metadata.SAME : !Arrays.equals(value, entry.getValue());
            if (differs) return "metadata \"" + entry.getKey() + "\"";
        }
        return null;
    }

    @Override
    public String mimeType() {
        return "application/avro-binary";
    }
}
