package dev.millrace.kafka;

import dev.millrace.api.ContentWriter;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Joins neighbouring messages with a demarcator. Messages of one key stay in order. */
record DemarcatedPacker(MessageAttributes attributes, byte[] demarcator, boolean separateByKey) implements Packer {
    private record Bundle(Extent extent, ContentWriter content) {}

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
                bundle = new Bundle(new Extent(message, headers), out.newContent(message.value().length));
                open.put(key, bundle);
            } else {
                bundle.content().write(demarcator);
            }
            bundle.content().write(message.value());
            bundle.extent().add(message, 1);
        }
        for (Bundle bundle : open.values()) send(bundle, out);
    }

    private void send(Bundle bundle, Output out) {
        attributes.send(out.create(bundle.content().finish()), bundle.extent(), separateByKey, out);
    }
}
