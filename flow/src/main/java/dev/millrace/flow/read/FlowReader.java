package dev.millrace.flow.read;

import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.yaml.YamlReader;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;

/** Reads flow files. Whether the flow is valid is for the planner to say. */
public final class FlowReader {
    public static final int MAX_BYTES = 64 << 20;
    static final String HOW_TO_EXPORT =
            "In NiFi, right-click the process group and choose \"Download flow definition\".";

    private static final byte GZIP = 0x1f;

    private FlowReader() {}

    /**
     * Reads a flow in YAML, with the files that it includes, or a file from NiFi: a flow definition, a Registry snapshot,
     * a {@code flow.json} or a template, each plain or gzipped.
     *
     * @throws UnreadableFlowException if the file is missing, damaged, past a limit or no flow
     */
    public static Flow read(Path file) {
        byte[] content = FlowBytes.read(file, new Location(file.toString(), 0));
        return isYaml(file.toString(), content) ? YamlReader.read(file, content) : imported(file.toString(), content);
    }

    /** As {@link #read(Path)}, for content from elsewhere, which cannot include files. The name appears in messages. */
    public static Flow read(String name, byte[] content) {
        FlowBytes.checkSize(content, new Location(name, 0));
        return isYaml(name, content) ? YamlReader.read(name, content) : imported(name, content);
    }

    /** By the name if that says, and otherwise unless the content starts as JSON, XML or gzip does. */
    public static boolean isYaml(String name, byte[] content) {
        String extension = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        if (Set.of("yaml", "yml").contains(extension)) return true;
        if (Set.of("json", "xml", "gz").contains(extension)) return false;
        return "{[<".indexOf(firstMark(content)) < 0 && firstMark(content) != GZIP;
    }

    /** The first byte after white space and, in any encoding, a byte order mark. An empty file counts as JSON. */
    private static byte firstMark(byte[] content) {
        for (byte first : content) {
            if (first > ' ' || first == GZIP) return first;
        }
        return '{';
    }

    private static Flow imported(String name, byte[] content) {
        byte[] plain = firstMark(content) == GZIP ? FlowBytes.gunzip(content, new Location(name, 0)) : content;
        return firstMark(plain) == '<'
                ? NifiFile.xml(Xml.parse(name, plain))
                : NifiFile.json(TreeParser.json(name, plain));
    }
}
