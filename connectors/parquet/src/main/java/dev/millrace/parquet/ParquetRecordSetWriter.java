package dev.millrace.parquet;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Contents;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.records.ByteSink;
import dev.millrace.records.SchemaMarks;
import dev.millrace.records.WriterSchema;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.column.ParquetProperties;
import org.jspecify.annotations.Nullable;

/**
 * Writes records as a Parquet file. Decimals, times and timestamps keep every digit: a value that its column cannot hold
 * is refused.
 */
@Component(nifi = "org.apache.nifi.parquet.ParquetRecordSetWriter", bundle = "nifi-parquet-nar")
public final class ParquetRecordSetWriter implements RecordWriter {
    static final String OLD_LISTS = "Avro Write Old List Structure";
    static final String INT96_FIELDS = "INT96 Fields";

    private static final String COMPRESSION = "Compression Type";
    private static final int SMALLEST_PAGE = 64;
    private static final int LARGEST_PAGE = 1 << 30;

    /**
     * @param strategy What is said about the schema in attributes. The file itself always holds it.
     * @param compression How pages are compressed.
     * @param rowGroupSize The most that a row group holds. It ends sooner if memory is short.
     * @param pageSize The size of a page before compression.
     * @param dictionaryPageSize How large a column's dictionary may grow in a row group, before values are written in full.
     * @param dictionaries Whether values that repeat are written once, in a dictionary.
     * @param version Which pages and encodings are used.
     * @param oldLists Whether lists have two levels, which cannot hold a null element, in place of the standard three.
     * @param int96Fields The timestamps to write in the INT96 form of Hive and Impala, separated by commas. A nested field is named as order.paid.
     */
    @NoEffect(
            value = {"Cache Size", "cache-size"},
            because = "Compiled schemas are cached without tuning.")
    @NoEffect(
            value = {"Max Padding Size", "max-padding-size"},
            because = "A FlowFile has no blocks to align with.")
    @NoEffect(
            value = {"Enable Validation", "enable-validation"},
            because = "Every record is checked against the schema.")
    @NoEffect(
            value = {ParquetReader.ELEMENT_RECORDS, ParquetReader.ELEMENT_RECORDS_KEY},
            because = "It applies only to reading.")
    public record Settings(
            @Property(SchemaMarks.STRATEGY) @Default("NONE") SchemaMarks.Strategy strategy,
            @Include SchemaMarks.Settings marks,
            @Include WriterSchema schema,

            @Property(value = COMPRESSION, nifi23 = "compression-type") @Default("UNCOMPRESSED")
            Compression compression,

            @Property(value = "Row Group Size", nifi23 = "row-group-size") @Default("128 MB")
            Expression<DataSize> rowGroupSize,

            @Property(value = "Page Size", nifi23 = "page-size") @Default("1 MB")
            Expression<DataSize> pageSize,

            @Property(value = "Dictionary Page Size", nifi23 = "dictionary-page-size") @Default("1 MB")
            Expression<DataSize> dictionaryPageSize,

            @Property(value = "Enable Dictionary Encoding", nifi23 = "enable-dictionary-encoding") @Default("true")
            boolean dictionaries,

            @Property(value = "Writer Version", nifi23 = "writer-version") @Default("PARQUET_1_0")
            Version version,

            @Property(value = OLD_LISTS, nifi23 = "avro-write-old-list-structure") @Default("true")
            boolean oldLists,

            @Property(value = INT96_FIELDS, nifi23 = "int96-fields") @Nullable
            String int96Fields) {}

    public enum Version {
        /** Pages and encodings that every reader knows. */
        @Choice("PARQUET_1_0")
        PARQUET_1_0,
        /** Version 2 pages, with delta encodings. */
        @Choice("PARQUET_2_0")
        PARQUET_2_0
    }

    private final Settings settings;
    private final Set<String> int96Paths;
    private volatile @Nullable Layout latest;

    public ParquetRecordSetWriter(Settings settings) {
        this.settings = settings;
        String paths = settings.int96Fields();
        int96Paths = paths == null ? Set.of() : Set.copyOf(List.of(paths.strip().split("\\s*,\\s*", -1)));
        if (settings.compression() == Compression.LZO || settings.compression() == Compression.BROTLI) {
            throw new SettingException(
                    COMPRESSION, "Millrace cannot write " + settings.compression() + ". Choose ZSTD, SNAPPY or GZIP.");
        }
        if (settings.strategy() == SchemaMarks.Strategy.CONFLUENT) {
            throw new SettingException(
                    SchemaMarks.STRATEGY,
                    "a Parquet file cannot start with a header. Choose \"Do Not Write Schema\": the file holds its schema.");
        }
    }

    @Override
    public Schema schema(FlowFile attributes, Schema ofRecords) {
        return settings.schema().choose(attributes, ofRecords);
    }

    @Override
    public RecordSink open(FlowFile attributes, Schema schema, Contents room) {
        SchemaMarks marks = settings.marks().marks(settings.strategy(), schema);
        if (marks.header().length > 0) {
            throw new BadDataException(
                    "the Schema Reference Writer gives a header, which a Parquet file cannot start with. Set \""
                            + SchemaMarks.STRATEGY + "\" to \"Do Not Write Schema\".");
        }
        return new ParquetSink(layout(schema), options(attributes), marks.attributes(), room);
    }

    @Override
    public MessagePrinter messages(FlowFile attributes, Schema schema) {
        Layout layout = layout(schema);
        RowGroups.Options options = options(attributes);
        return record -> asFile(record, layout, options);
    }

    private static byte[] asFile(DataRecord record, Layout layout, RowGroups.Options options) throws IOException {
        try {
            var bytes = new ByteSink(1024);
            var file = new RowGroups(layout, options, bytes, needed -> true);
            file.write(record);
            file.finish();
            return bytes.toArray();
        } catch (ColumnType.UnitTooCoarse e) {
            return asFile(record, layout.refined(e), options);
        }
    }

    private Layout layout(Schema schema) {
        Layout layout = latest;
        if (layout == null || !layout.isFor(schema)) {
            layout = new Layout(schema, settings.oldLists(), int96Paths, Map.of());
            latest = layout;
        }
        return layout;
    }

    private RowGroups.Options options(FlowFile attributes) {
        ParquetProperties pages = ParquetProperties.builder()
                .withPageSize(pageBytes(settings.pageSize().evaluate(attributes)))
                .withDictionaryPageSize(pageBytes(settings.dictionaryPageSize().evaluate(attributes)))
                .withDictionaryEncoding(settings.dictionaries())
                .withWriterVersion(ParquetProperties.WriterVersion.valueOf(
                        settings.version().name()))
                // By default a page is first measured after 100 rows, however large they are.
                .withMinRowCountForPageSizeCheck(1)
                .build();
        return new RowGroups.Options(
                pages,
                settings.compression(),
                settings.rowGroupSize().evaluate(attributes).bytes());
    }

    private static int pageBytes(DataSize size) {
        return Math.clamp(size.bytes(), SMALLEST_PAGE, LARGEST_PAGE);
    }
}
