package dev.millrace.kafka;

import dev.millrace.api.ContentWriter;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Joins neighbouring messages with a demarcator. Messages of one key stay in order. */
record DemarcatedPacker(MessageAttributes attributes, byte[] demarcator, boolean separateByKey) implements Packer {
    private record Bundle(Extent extent, List<byte[]> values) {}

    @Override
    public void pack(List<ConsumerRecord<byte[], byte[]>> messages, Output out) throws IOException {
        var open = new LinkedHashMap<@Nullable ByteBuffer, Bundle>();
        for (var message : messages) {
            ByteBuffer key = separateByKey && message.key() != null ? ByteBuffer.wrap(message.key()) : null;
            boolean alone = MessageAttributes.hasNoContent(message);
            Map<String, String> headers = attributes.headers(message);
            Bundle bundle = open.get(key);
            if (bundle != null && (alone || !bundle.extent().headers.equals(headers))) {
                send(bundle, out);
                open.remove(key);
                bundle = null;
            }
            if (alone) {
                out.send(Route.SUCCESS, attributes.receive(message, out));
                continue;
            }
            if (bundle == null) {
                bundle = new Bundle(new Extent(message, headers), new ArrayList<>());
                open.put(key, bundle);
            }
            bundle.values().add(message.value());
            bundle.extent().add(message, 1);
        }
        for (Bundle bundle : open.values()) send(bundle, out);
    }

    private void send(Bundle bundle, Output out) throws IOException {
        List<byte[]> values = bundle.values();
        long size = (values.size() - 1L) * demarcator.length;
        for (byte[] value : values) size += value.length;
        ContentWriter content = out.newContent(size);
        for (int i = 0; i < values.size(); i++) {
            if (i > 0) content.write(demarcator);
            content.write(values.get(i));
        }
        attributes.send(out.create(content.finish()), bundle.extent(), separateByKey, out);
    }
}
