package dev.millrace.http.server;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import dev.millrace.api.setting.DataSize;
import dev.millrace.records.packaging.FlowFileStream;
import dev.millrace.records.packaging.FlowFileTar;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** Takes apart the packages in which NiFi sends FlowFiles with their attributes. No content is copied. */
final class Packages {
    private static final String V2_TYPE = "application/flowfile-v2";
    private static final Set<String> V1_TYPES = Set.of("application/flowfile-v1", "application/flowfile");

    /** What a sender is told that it may send. */
    static final String ACCEPTED =
            FlowFileStream.V3_MIME_TYPE + "," + V2_TYPE + ",application/flowfile-v1,application/flowfile,*/*;q=0.8";

    private static final long MAX_WEIGHT = 64 << 20;
    private static final int MEMBER_WEIGHT = 256;
    private static final int ATTRIBUTE_WEIGHT = 64;

    private final List<Part> members = new ArrayList<>();

    /** About how much memory the members take. */
    private long weight;

    private Packages() {}

    static boolean isPackage(String mediaType) {
        return mediaType.equals(FlowFileStream.V3_MIME_TYPE)
                || mediaType.equals(V2_TYPE)
                || V1_TYPES.contains(mediaType);
    }

    static List<Part> unpack(String mediaType, Content body) throws IOException {
        var found = new Packages();
        try (InputStream in = body.open()) {
            if (V1_TYPES.contains(mediaType))
                found.readTar(new TarArchiveInputStream(new BufferedInputStream(in)), body);
            else
                found.readStream(
                        mediaType.equals(V2_TYPE) ? FlowFileStream.version2(in) : FlowFileStream.version3(in), body);
        }
        if (found.members.isEmpty()) throw new BadDataException("The package holds no FlowFile.");
        return found.members;
    }

    private void readStream(FlowFileStream stream, Content body) throws IOException {
        for (var member = stream.next(); member != null; member = stream.next()) {
            add(slice(body, member.offset(), member.size()), member.attributes());
        }
    }

    private void readTar(TarArchiveInputStream tar, Content body) throws IOException {
        for (TarArchiveEntry first = tar.getNextEntry(); first != null; first = tar.getNextEntry()) {
            Map<String, String> attributes =
                    FlowFileTar.attributes(entry(FlowFileTar.ATTRIBUTES_ENTRY, first, tar, body));
            add(entry(FlowFileTar.CONTENT_ENTRY, tar.getNextEntry(), tar, body), attributes);
        }
    }

    private static Content entry(
            String name, @Nullable TarArchiveEntry entry, TarArchiveInputStream tar, Content body) {
        if (entry != null && !entry.isSparse() && entry.getName().equals(name))
            return slice(body, tar.getBytesRead(), entry.getSize());
        throw new BadDataException(
                "The package lacks an entry " + name + ". Check that it is whole, and of version 1.");
    }

    private static Content slice(Content body, long offset, long size) {
        if (size > body.size() - offset)
            throw new BadDataException("The package ends in the middle of a FlowFile. Send it again, whole.");
        return body.slice(offset, size);
    }

    private void add(Content content, Map<String, String> attributes) {
        weight += MEMBER_WEIGHT;
        attributes.forEach((name, value) -> weight += (long) ATTRIBUTE_WEIGHT + name.length() + value.length());
        if (weight > MAX_WEIGHT) {
            throw new Refusal(
                    HttpStatus.PAYLOAD_TOO_LARGE_413,
                    "The package's FlowFiles and attributes would take more than " + new DataSize(MAX_WEIGHT)
                            + " of memory. Send fewer at a time.");
        }
        members.add(new Part(content, attributes));
    }
}
