package dev.millrace.records.sql;

import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Values;
import dev.millrace.api.setting.DataSize;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Records in memory, as the input of a query and as its result. */
record Table(Schema schema, List<DataRecord> records) implements RecordReader {
    static final DataSize ROOMY = DataSize.parse("100 MB");

    static Table of(Schema schema, Object[]... rows) {
        return new Table(
                schema, Stream.of(rows).map(row -> DataRecord.of(schema, row)).toList());
    }

    static Object[] row(Object... values) {
        return values;
    }

    Table query(String sql) {
        return query(new RecordQueries(Clock.systemUTC(), ROOMY), sql);
    }

    Table query(RecordQueries engine, String sql) {
        try (var input = input()) {
            return ((Sink) engine.run(new TreeMap<>(Map.of("q", sql)), input, Sink::new)
                            .getFirst())
                    .table();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Table queryWithCalcite(String sql) throws IOException {
        try (var input = input()) {
            return ((Sink) CalcitePlanner.plan(sql, List.of("FLOWFILE"), List.of(schema))
                            .run(List.of(input), Sink::new, Clock.systemUTC(), new HeapLimit(ROOMY)))
                    .table();
        }
    }

    List<List<Object>> rows() {
        return records.stream()
                .map(record -> IntStream.range(0, schema.fields().size())
                        .mapToObj(record::get)
                        .toList())
                .toList();
    }

    /** Rows as {@code 1|Ann}. */
    List<String> texts() {
        return rows().stream()
                .map(row -> row.stream().map(Values::text).collect(Collectors.joining("|")))
                .toList();
    }

    @Override
    public RecordStream read(FlowFile file) {
        Iterator<DataRecord> rest = records.iterator();
        return new RecordStream() {
            @Override
            public Schema schema() {
                return schema;
            }

            @Override
            public DataRecord next() {
                return rest.hasNext() ? rest.next() : null;
            }

            @Override
            public void close() {}
        };
    }

    private QueryInput input() throws IOException {
        return new QueryInput(this, FlowFile.create(Bytes.EMPTY, 0));
    }

    private record Sink(Table table) implements RecordSink {
        Sink(Schema schema) {
            this(new Table(schema, new ArrayList<>()));
        }

        @Override
        public void write(DataRecord record) {
            table.records().add(record);
        }

        @Override
        public long count() {
            return table.records().size();
        }

        @Override
        public FlowFile finish(FlowFile file) {
            return file;
        }
    }
}
