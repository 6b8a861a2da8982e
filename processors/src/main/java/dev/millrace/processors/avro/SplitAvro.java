package dev.millrace.processors.avro;

import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.processors.content.Splits;
import dev.millrace.processors.content.Splitter;
import dev.millrace.records.avro.AvroCutter;
import java.io.IOException;

/** Splits an Avro file into smaller ones, or into bare records. Their bytes are copied as they are. */
@Component(
        nifi = "org.apache.nifi.processors.avro.SplitAvro",
        bundle = "nifi-avro-nar",
        routes = {
            "split: The parts.",
            "original: The input, once it is split.",
            "failure: The input, unchanged, if it is not a whole Avro file."
        })
public final class SplitAvro extends Splitter {

    /**
     * @param unit What is counted.
     * @param size The number of records in each split but the last.
     * @param form What a split is.
     * @param withMetadata Whether the file's metadata goes into each split's header or, for bare records, its attributes.
     */
    public record Settings(
            @Property("Split Strategy") @Default("RECORD") Unit unit,

            @Property(value = "Output Size", min = 1) @Default("1")
            int size,

            @Property("Output Strategy") @Default("FILE") Form form,
            @Property("Transfer Metadata") @Default("true") boolean withMetadata) {}

    public enum Unit {
        /** Records. */
        @Choice("Record")
        RECORD
    }

    public enum Form {
        /** An Avro file, with the input's schema and codec. */
        @Choice("Datafile")
        FILE,
        /** Records with no header. */
        @Choice("Bare Record")
        BARE
    }

    private final AvroCutter cutter;

    public SplitAvro(Settings settings) {
        super("split");
        cutter = new AvroCutter(settings.size(), settings.form() == Form.BARE, settings.withMetadata());
    }

    @Override
    protected void cut(FlowFile file, Splits splits) throws IOException {
        cutter.cut(
                file.content(),
                splits,
                (part, metadata) -> splits.add(splits.next(part).with(metadata)));
    }
}
