package dev.millrace.records.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Contents;
import dev.millrace.expression.RecentResults;
import dev.millrace.records.ByteSink;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Cuts Avro files between records, whose bytes are checked and copied. Any thread may use it. */
public final class AvroCutter {
    private static final int BLOCK_SIZE = 64 << 10;

    private final Function<String, ValueDecoder> decoders =
            new RecentResults<>(text -> ValueDecoder.of(ParsedSchema.ofData(text)));
    private final int recordsPerPart;
    private final boolean bare;
    private final boolean withMetadata;

    /** @param bare whether the parts are records alone, as opposed to files with the input's schema and codec */
    public AvroCutter(int recordsPerPart, boolean bare, boolean withMetadata) {
        this.recordsPerPart = recordsPerPart;
        this.bare = bare;
        this.withMetadata = withMetadata;
    }

    /** Gives each part, with the metadata that it has no header for. */
    public void cut(Content file, Contents room, BiConsumer<Content, Map<String, String>> parts) throws IOException {
        try (var data = new AvroData(file, null)) {
            AvroData.Reading checking = decoders.apply(data.schemaText())::read;
            var metadata = new LinkedHashMap<>(withMetadata ? data.container().header() : Map.of());
            var attributes = new LinkedHashMap<String, String>();
            if (bare) metadata.forEach((key, value) -> attributes.put(key, new String(value, UTF_8)));
            metadata.keySet().removeAll(Set.of(ContainerReader.SCHEMA_KEY, ContainerReader.CODEC_KEY));

            var block = new ByteSink(256);
            while (data.hasNext()) {
                ContentWriter part = room.newContent(0);
                if (bare) {
                    for (int i = 0; i < recordsPerPart && data.hasNext(); i++)
                        data.take(checking).writeTo(part);
                } else {
                    Codec codec = data.container().codec();
                    var writer = new ContainerWriter(part, data.schemaText(), codec, metadata);
                    for (int left = recordsPerPart; left > 0 && data.hasNext(); ) {
                        int count = fill(block, left, data, checking);
                        writer.writeStored(count, codec.compression().compress(block.bytes()));
                        left -= count;
                    }
                }
                parts.accept(part.finish(), attributes);
            }
        }
    }

    private static int fill(ByteSink block, int most, AvroData data, AvroData.Reading checking) throws IOException {
        block.truncate(0);
        int count = 0;
        for (; count < most && block.size() < BLOCK_SIZE && data.hasNext(); count++)
            data.take(checking).writeTo(block);
        return count;
    }
}
