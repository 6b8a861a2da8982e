package dev.millrace.records.packaging;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.DataSize;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;

/** The oldest of NiFi's packages: a tar with two entries for each member. */
public final class FlowFileTar {
    public static final String ATTRIBUTES_ENTRY = "flowfile.attributes";
    public static final String CONTENT_ENTRY = "flowfile.content";

    private static final int MAX_ATTRIBUTES_SIZE = 16 << 20;

    private FlowFileTar() {}

    /** Reads an attributes entry, without the sender's {@code uuid}. The JDK's reader of this format resolves no entities. */
    public static Map<String, String> attributes(Content xml) throws IOException {
        if (xml.size() > MAX_ATTRIBUTES_SIZE)
            throw new IOException("a FlowFile's attributes take " + new DataSize(xml.size()));
        var properties = new Properties();
        try (InputStream in = xml.open()) {
            properties.loadFromXML(in);
        }
        var attributes = new LinkedHashMap<String, String>();
        for (String name : properties.stringPropertyNames()) attributes.put(name, properties.getProperty(name));
        attributes.remove(FlowFile.UUID_ATTRIBUTE);
        return attributes;
    }
}
