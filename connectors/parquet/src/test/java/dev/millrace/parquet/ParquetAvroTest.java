package dev.millrace.parquet;

import static dev.millrace.parquet.Conversions.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.apache.parquet.avro.AvroParquetReader;
import org.apache.parquet.avro.AvroParquetWriter;
import org.apache.parquet.avro.AvroWriteSupport;
import org.apache.parquet.io.LocalInputFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares with parquet-avro, the library through which NiFi writes and reads Parquet. */
@Tag("slow")
class ParquetAvroTest {
    private static final String FIELDS = """
            {'name':'id','type':'long'},
            {'name':'at','type':{'type':'long','logicalType':'timestamp-micros'}},
            {'name':'price','type':{'type':'fixed','name':'price','size':4,'logicalType':'decimal','precision':6,'scale':2}},
            {'name':'kind','type':{'type':'enum','name':'kind','symbols':['A','B']}},
            {'name':'any','type':['null','int','string']},
            {'name':'grid','type':{'type':'array','items':{'type':'array','items':'int'}}},
            {'name':'lines','type':{'type':'array','items':{'type':'record','name':'line','fields':[{'name':'sku','type':'string'}]}}},
            {'name':'rates','type':{'type':'map','values':['null','double']}}""";
    private static final String IN_AVRO =
            "{'id':1,'at':1000001,'price':'\\u0000\\u0000\\u0000d','kind':'B','any':{'string':'x'},'grid':[[1],[]],'lines':[{'sku':'a'}],'rates':{'eur':null}}";
    private static final String ROWS =
            "[{'id':1,'at':'1970-01-01T00:00:01.000001Z','price':1.00,'kind':'B','any':'x','grid':[[1],[]],'lines':[{'sku':'a'}],'rates':{'eur':null}}]";

    @ParameterizedTest
    @ValueSource(strings = {"true", "false"})
    void bothWriteTheSameColumnsAndReadEachOthers(String oldLists, @TempDir Path folder) throws IOException {
        var schema = new org.apache.avro.Schema.Parser().parse(avro(FIELDS));
        var out = new ByteArrayOutputStream();
        try (var writer = AvroParquetWriter.<GenericRecord>builder(new StreamedFile(out))
                .withSchema(schema)
                .config(AvroWriteSupport.WRITE_OLD_LIST_STRUCTURE, oldLists)
                .build()) {
            writer.write(new GenericDatumReader<GenericRecord>(schema)
                    .read(null, DecoderFactory.get().jsonDecoder(schema, quoted(IN_AVRO))));
        }
        byte[] theirs = out.toByteArray();
        byte[] ours = parquet(ROWS, schema(FIELDS, "Avro Write Old List Structure", oldLists));

        assertThat(columns(ours)).isEqualTo(columns(theirs));
        assertThat(json(theirs)).isEqualTo(ROWS);
        assertThat(firstRecord(Files.write(folder.resolve("ours.parquet"), ours)))
                .contains(
                        quoted("'at': '1970-01-01T00:00:01.000001Z'"),
                        quoted("'grid': [[1], []], 'lines': [{'sku': 'a'}], 'rates': {'eur': null}"));
    }

    private static String firstRecord(Path file) throws IOException {
        // Avro turns a number into a time only if its model has the conversion.
        var model = new GenericData();
        model.addLogicalTypeConversion(new TimeConversions.TimestampMicrosConversion());
        try (var reader = AvroParquetReader.<GenericRecord>builder(new LocalInputFile(file))
                .withDataModel(model)
                .set("parquet.avro.add-list-element-records", "false")
                .build()) {
            return reader.read().toString();
        }
    }
}
