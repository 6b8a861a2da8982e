package dev.millrace.processors.avro;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Writes;
import dev.millrace.processors.content.EachFile;
import dev.millrace.processors.content.Fragments;
import dev.millrace.processors.content.Splits;
import dev.millrace.records.avro.AvroCutter;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** Splits an Avro file into smaller ones, or into bare records. Their bytes are copied as they are. */
@Component(
        nifi = "org.apache.nifi.processors.avro.SplitAvro",
        bundle = "nifi-avro-nar",
        routes = {
            "split: The parts.",
            "original: The input, once it is split.",
            "failure: The input, unchanged, if it is not a whole Avro file."
        })
public final class SplitAvro implements Processor {
    private static final Route SPLIT = new Route("split");

    /** A UUID that all splits of one input share, with the input. */
    @Writes
    static final String IDENTIFIER = Fragments.IDENTIFIER;
    /** The number of the split, from 0. */
    @Writes
    static final String INDEX = Fragments.INDEX;
    /** The number of splits. The input gets it too. */
    @Writes
    static final String COUNT = Fragments.COUNT;
    /** The input's {@code filename}. */
    @Writes
    static final String ORIGINAL_FILENAME = Fragments.ORIGINAL_FILENAME;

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
        cutter = new AvroCutter(settings.size(), settings.form() == Form.BARE, settings.withMetadata());
    }

    @Override
    public Set<Route> routes() {
        return Set.of(SPLIT, Route.ORIGINAL, Route.FAILURE);
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        EachFile.orFail(
                batch,
                out,
                file -> Splits.send(
                        file,
                        SPLIT,
                        out,
                        splits -> cutter.cut(
                                file.content(),
                                splits,
                                (part, metadata) -> splits.add(splits.next(part).with(metadata)))));
    }
}
