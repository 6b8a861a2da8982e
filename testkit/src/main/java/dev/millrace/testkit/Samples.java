package dev.millrace.testkit;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** FlowFiles for tests. */
public final class Samples {
    private Samples() {}

    /** An empty FlowFile with these attributes: name, value, name, value. */
    public static FlowFile flowFile(String... attributes) {
        return FlowFile.create(Bytes.EMPTY, System.currentTimeMillis()).with(pairs(attributes));
    }

    /** A FlowFile with this text as its content. */
    public static FlowFile textFile(String text, String... attributes) {
        return flowFile(attributes).withContent(Content.of(text));
    }

    public static String text(FlowFile file) {
        return bytes(file).text();
    }

    public static Bytes bytes(FlowFile file) {
        try {
            return file.content().bytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Map<String, String> pairs(String... namesAndValues) {
        if (namesAndValues.length % 2 != 0) throw new IllegalArgumentException("Every name needs a value");
        var pairs = new LinkedHashMap<String, String>();
        for (int i = 0; i < namesAndValues.length; i += 2) pairs.put(namesAndValues[i], namesAndValues[i + 1]);
        return pairs;
    }
}
