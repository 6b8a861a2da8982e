package dev.millrace.cluster.queue;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Attributes;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import dev.millrace.cluster.link.Packing;
import dev.millrace.engine.store.Decoder;
import dev.millrace.engine.store.Encoder;
import dev.millrace.flow.model.Connection;
import java.io.IOException;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A FlowFile as one record. Large content goes ahead of it in the same partition, in chunks.
 *
 * @param connectionId the queue that it is for, where the topic does not say
 * @param file with no content if that was sent in chunks
 */
record Envelope(
        String connectionId,
        FlowFile file,
        long size,
        @Nullable Transfer transfer) {
    /** The chunks of one content: the records from this offset on whose key begins with the id. */
    record Transfer(String id, long firstOffset) {
        byte[] key(long index) {
            return (id + "/" + index).getBytes(UTF_8);
        }

        /** The id of the transfer that a record with this key begins; null if it is a later chunk. */
        static @Nullable String begunBy(byte[] key) {
            String text = new String(key, UTF_8);
            return text.endsWith("/0") ? text.substring(0, text.length() - 2) : null;
        }

        /** A chunk is sealed for its key, so that none can stand in for another. */
        static String place(String topic, byte[] key) {
            return topic + "/" + new String(key, UTF_8);
        }
    }

    Bytes encode(Connection.Compression compression) throws IOException {
        var head = new Encoder(256);
        file.layers().toMap().forEach((name, value) -> head.text(name).text(value));
        FlowFile.Lineage lineage = file.lineage();
        var out = new Encoder(head.size() + 96 + (transfer == null ? (int) size : 0))
                .text(connectionId)
                .difference(lineage.id().epoch())
                .count(lineage.id().serial())
                .count(lineage.entryDate())
                .count(lineage.startDate());
        Packing.write(out, head.written(), compression != Connection.Compression.DO_NOT_COMPRESS);
        out.count(size).optionalText(transfer == null ? null : transfer.id());
        if (transfer != null) return out.count(transfer.firstOffset()).written();
        return Packing.write(
                        out,
                        file.content().bytes(),
                        compression == Connection.Compression.COMPRESS_ATTRIBUTES_AND_CONTENT)
                .written();
    }

    static Envelope decode(Bytes plain) {
        var in = new Decoder(plain);
        String connectionId = in.text();
        var lineage = new FlowFile.Lineage(new FlowFileId(in.difference(), in.count()), null, in.count(), in.count());
        var attributes = new LinkedHashMap<String, String>();
        for (var head = new Decoder(Packing.read(in)); head.hasMore(); ) attributes.put(head.text(), head.text());
        long size = in.count();
        String transferId = in.optionalText();
        Transfer transfer = transferId == null ? null : new Transfer(transferId, in.count());
        Content content = transfer == null ? Packing.read(in) : Bytes.EMPTY;
        return new Envelope(
                connectionId, new FlowFile(lineage, Attributes.NONE, content).with(attributes), size, transfer);
    }
}
