package dev.millrace.parquet;

import dev.millrace.api.Content;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.jspecify.annotations.Nullable;

/**
 * The pages of one column in one row group, each read when it is needed; parquet-java's own reader loads the whole row
 * group. Nothing stays open between pages. A failure to read the content is an {@link UncheckedIOException}.
 */
final class ColumnPages implements PageReader {
    private final Content content;
    private final ColumnChunkMetaData chunk;
    private final Compression compression;
    private final String place;
    private long position;
    private @Nullable Page readAhead;

    @SuppressWarnings("ArrayRecordComponent")
    private record Page(PageHeader header, byte[] body) {}

    ColumnPages(Content content, ColumnChunkMetaData chunk, String place) {
        this.content = content;
        this.chunk = chunk;
        this.compression = Compression.valueOf(chunk.getCodec().name());
        this.place = place;
        this.position = chunk.getStartingPos();
    }

    @Override
    public long getTotalValueCount() {
        return chunk.getValueCount();
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        Page page = next();
        if (page.header.getType() != PageType.DICTIONARY_PAGE) {
            readAhead = page;
            return null;
        }
        DictionaryPageHeader header = page.header.getDictionary_page_header();
        int size = page.header.getUncompressed_page_size();
        if (header.getNum_values() > size) throw Damage.in(place, "its dictionary has more entries than bytes");
        return new DictionaryPage(unpack(page.body, size), header.getNum_values(), encoding(header.getEncoding()));
    }

    @Override
    public DataPage readPage() {
        while (true) {
            Page page = readAhead != null ? readAhead : next();
            readAhead = null;
            if (page.header.getType() == PageType.DATA_PAGE
                    && page.header.getData_page_header().getNum_values() > 0) return version1(page);
            if (page.header.getType() == PageType.DATA_PAGE_V2
                    && page.header.getData_page_header_v2().getNum_values() > 0) return version2(page);
        }
    }

    private DataPage version1(Page page) {
        DataPageHeader header = page.header.getData_page_header();
        int size = page.header.getUncompressed_page_size();
        return new DataPageV1(
                unpack(page.body, size),
                header.getNum_values(),
                size,
                null,
                encoding(header.getRepetition_level_encoding()),
                encoding(header.getDefinition_level_encoding()),
                encoding(header.getEncoding()));
    }

    /** Its levels come first, and are never compressed. */
    private DataPage version2(Page page) {
        DataPageHeaderV2 header = page.header.getData_page_header_v2();
        int repetitions = header.getRepetition_levels_byte_length();
        int levels = repetitions + header.getDefinition_levels_byte_length();
        byte[] values = Arrays.copyOfRange(page.body, levels, page.body.length);
        return DataPageV2.uncompressed(
                header.getNum_rows(),
                header.getNum_nulls(),
                header.getNum_values(),
                BytesInput.from(page.body, 0, repetitions),
                BytesInput.from(page.body, repetitions, levels - repetitions),
                encoding(header.getEncoding()),
                header.isIs_compressed()
                        ? unpack(values, page.header.getUncompressed_page_size() - levels)
                        : BytesInput.from(values),
                null);
    }

    private Page next() {
        if (position - chunk.getStartingPos() >= chunk.getTotalSize())
            throw Damage.in(place, "its pages end before its last value");
        if (position < 0 || position >= content.size())
            throw Damage.in(place, "a page is said to lie outside the file");
        try (InputStream in = content.slice(position, content.size() - position).open()) {
            PageHeader header = header(in);
            int size = header.getCompressed_page_size();
            if (size < 0 || size > content.size() - position)
                throw Damage.in(place, "a page runs past the end of the file");
            var body = new byte[size];
            position += in.readNBytes(body, 0, size);
            var checksum = new CRC32();
            if (header.isSetCrc()) {
                checksum.update(body);
                if ((int) checksum.getValue() != header.getCrc())
                    throw Damage.in(place, "a page does not match its checksum");
            }
            return new Page(header, body);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private PageHeader header(InputStream in) {
        @SuppressWarnings("InputStreamSlowMultibyteRead") // A header is a few dozen bytes, mostly read singly.
        var counted = new InputStream() {
            @Override
            public int read() {
                try {
                    position++;
                    return in.read();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
        try {
            return Util.readPageHeader(counted);
        } catch (IOException e) {
            throw Damage.in(place, e);
        }
    }

    private BytesInput unpack(byte[] packed, int size) {
        try {
            return BytesInput.from(compression.unpack(packed, size));
        } catch (IOException | RuntimeException e) {
            throw Damage.in(place, e);
        }
    }

    private static Encoding encoding(org.apache.parquet.format.Encoding stored) {
        return Encoding.valueOf(stored.name());
    }
}
