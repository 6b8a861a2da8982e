package dev.millrace.processors.content;

import static dev.millrace.records.packaging.FlowFileStream.LONG_LENGTH;
import static dev.millrace.records.packaging.FlowFileStream.V3_MAGIC;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.Properties;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.jspecify.annotations.Nullable;

/** Writes members with their attributes, in one of NiFi's three FlowFile package formats. */
final class FlowFilePacker implements Packer {
    private final MergeFormat.Kind kind;
    private final DataOutputStream target;

    FlowFilePacker(MergeFormat.Kind kind, OutputStream target) {
        this.kind = kind;
        this.target = new DataOutputStream(target);
    }

    @Override
    public @Nullable String add(FlowFile member) throws IOException {
        if (kind == MergeFormat.Kind.TAR_V1) writeTar(member);
        else writeStream(member);
        return null;
    }

    private void writeTar(FlowFile member) throws IOException {
        var attributes = new Properties();
        attributes.putAll(member.attributes());
        var xml = new ByteArrayOutputStream();
        attributes.storeToXML(xml, null, UTF_8);
        var archive = TarPacker.newArchive(target);
        TarPacker.write(archive, new TarArchiveEntry("flowfile.attributes"), Content.of(xml.toByteArray()));
        TarPacker.write(archive, new TarArchiveEntry("flowfile.content"), member.content());
        archive.finish();
    }

    private void writeStream(FlowFile member) throws IOException {
        if (kind == MergeFormat.Kind.STREAM_V3) target.writeBytes(V3_MAGIC);
        Map<String, String> attributes = member.attributes();
        writeLength(attributes.size());
        for (var attribute : attributes.entrySet()) {
            writeText(attribute.getKey());
            writeText(attribute.getValue());
        }
        target.writeLong(member.content().size());
        member.content().writeTo(target);
    }

    private void writeText(String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        writeLength(bytes.length);
        target.write(bytes);
    }

    private void writeLength(int length) throws IOException {
        target.writeShort(Math.min(length, LONG_LENGTH));
        if (length >= LONG_LENGTH) target.writeInt(length);
    }

    @Override
    public String mimeType() {
        return switch (kind) {
            case TAR_V1 -> "application/flowfile-v1";
            case STREAM_V2 -> "application/flowfile-v2";
            default -> "application/flowfile-v3";
        };
    }
}
