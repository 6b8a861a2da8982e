package dev.millrace.processors.archive;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.FlowFile;
import dev.millrace.records.packaging.FlowFileStream;
import dev.millrace.records.packaging.FlowFileTar;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.jspecify.annotations.Nullable;

/** Unpacks FlowFiles with their attributes, from NiFi's three package formats. No content is copied. */
final class FlowFileUnpacker {
    private FlowFileUnpacker() {}

    static void unpackStream(Unpacking unpacking, Function<InputStream, FlowFileStream> version) throws IOException {
        try (InputStream in = unpacking.archive().open()) {
            FlowFileStream stream = version.apply(in);
            for (var member = stream.next(); member != null; member = stream.next()) {
                add(unpacking, unpacking.stored(member.offset(), member.size()), member.attributes());
            }
        }
    }

    static void unpackTar(Unpacking unpacking) throws IOException {
        try (var tar = new TarStream(unpacking)) {
            for (TarArchiveEntry first = tar.next(); first != null; first = tar.next()) {
                Unpacking.Place xml = tar.place(expect(FlowFileTar.ATTRIBUTES_ENTRY, first));
                Map<String, String> attributes =
                        FlowFileTar.attributes(unpacking.archive().slice(xml.offset(), xml.size()));
                add(unpacking, tar.place(expect(FlowFileTar.CONTENT_ENTRY, tar.next())), attributes);
            }
        }
    }

    private static TarArchiveEntry expect(String name, @Nullable TarArchiveEntry entry) throws IOException {
        if (entry == null || entry.isSparse() || !entry.getName().equals(name))
            throw new IOException("an entry " + name + " is missing");
        return entry;
    }

    private static void add(Unpacking unpacking, Unpacking.Place place, Map<String, String> attributes) {
        Unpacking.checkName(attributes.get(FlowFile.FILENAME));
        Unpacking.checkName(attributes.get(FlowFile.PATH));
        unpacking.add(
                place,
                AttributeNames.of(attributes.keySet()),
                attributes.values().toArray());
    }
}
