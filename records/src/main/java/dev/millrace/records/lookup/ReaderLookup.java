package dev.millrace.records.lookup;

import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Property;
import java.io.IOException;
import java.util.SequencedMap;

/** Reads each FlowFile with one of several readers, which its attributes choose. */
@Component(nifi = "org.apache.nifi.lookup.ReaderLookup", bundle = "nifi-record-serialization-services-nar")
public final class ReaderLookup implements RecordReader {
    /**
     * @param choice The name of the property that has the reader to use.
     * @param readers One reader per property.
     */
    public record Settings(
            @Property(NamedServices.CHOICE) @Default("${recordreader.name}")
            Expression<String> choice,

            @Dynamic SequencedMap<String, RecordReader> readers) {}

    private final NamedServices<RecordReader> readers;

    public ReaderLookup(Settings settings) {
        readers = new NamedServices<>(settings.choice(), settings.readers());
    }

    @Override
    public RecordStream read(FlowFile file) throws IOException {
        return readers.of(file).read(file);
    }

    @Override
    public RecordStream readAsFound(FlowFile file, boolean converts) throws IOException {
        return readers.of(file).readAsFound(file, converts);
    }

    @Override
    public MessageParser messages(FlowFile attributes) {
        return readers.of(attributes).messages(attributes);
    }
}
