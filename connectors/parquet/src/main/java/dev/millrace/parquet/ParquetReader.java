package dev.millrace.parquet;

import dev.millrace.api.FlowFile;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import java.io.IOException;

/** Reads Parquet files, with the schema that each holds. Only one page of each column is in memory at a time. */
@Component(nifi = "org.apache.nifi.parquet.ParquetReader", bundle = "nifi-parquet-nar")
public record ParquetReader(Settings settings) implements RecordReader {
    static final String ELEMENT_RECORDS = "Avro Add List Element Records";
    static final String ELEMENT_RECORDS_KEY = "avro-add-list-element-records";

    /**
     * @param elementRecords Whether each element of a three-level list is wrapped in a record of one field, as NiFi does for a file that holds no Avro schema.
     */
    @NoEffect(
            value = {"Avro Read Compatibility", "avro-read-compatibility"},
            because = "It chooses among Avro's Java classes, which are not used.")
    public record Settings(
            @Property(value = ELEMENT_RECORDS, formerly = ELEMENT_RECORDS_KEY, since = Property.Since.LATER_NIFI)
            @Default("false")
            boolean elementRecords) {}

    @Override
    public RecordStream read(FlowFile file) throws IOException {
        return ParquetStream.open(file.content(), settings.elementRecords());
    }
}
