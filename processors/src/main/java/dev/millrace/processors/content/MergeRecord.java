package dev.millrace.processors.content;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Gatherer;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Types;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import dev.millrace.api.setting.Writes;
import dev.millrace.records.FormatSink;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects FlowFiles whose records are alike in bins, and writes the records of each bin as one FlowFile. */
@Component(
        nifi = "org.apache.nifi.processors.standard.MergeRecord",
        routes = {
            "merged: One FlowFile for each bin.",
            "original: The members of merged bins.",
            "failure: What could not be read or merged."
        })
public final class MergeRecord implements Gatherer {
    static final String STRATEGY = "Merge Strategy";
    private static final String MIN_RECORDS = "Minimum Number of Records";
    private static final String MIN_SIZE = "Minimum Bin Size";

    /** The number of records written. */
    @Writes
    static final String RECORD_COUNT = FormatSink.RECORD_COUNT;
    /** The media type of the writer's format. */
    @Writes
    static final String MIME_TYPE = FlowFile.MIME_TYPE;
    /** The number of FlowFiles that were joined. */
    @Writes
    static final String COUNT = MergeContent.COUNT;
    /** The bin's age in milliseconds. */
    @Writes
    static final String AGE = MergeContent.AGE;
    /** Why the bin was closed, such as {@code Bin is full}. */
    @Writes
    static final String REASON = "merge.completion.reason";
    /** On the members: the uuid of the FlowFile that joins them. */
    @Writes
    static final String MERGED_UUID = MergeContent.MERGED_UUID;

    private static final AttributeNames OF_MERGED = AttributeNames.of(COUNT, AGE, REASON);

    /**
     * @param reader Reads the incoming records.
     * @param writer Writes the merged records.
     * @param strategy How bins are filled.
     * @param correlation The name of an attribute. Only FlowFiles with the same value of it share a bin.
     * @param attributeStrategy Which of the members' attributes the merged FlowFile gets.
     * @param minRecords A bin waits until it has this many records.
     * @param maxRecords A bin is closed once it has this many records. A FlowFile is never divided, so it may have more.
     * @param minSize A bin waits until its FlowFiles hold this much.
     * @param maxSize A bin is closed rather than let its FlowFiles hold more than this.
     * @param maxAge A bin is closed this long after it was opened, however small. Incomplete fragments then fail.
     * @param maxBins The most bins to have open. When one more is needed, the oldest is closed.
     */
    public record Settings(
            @Property(value = "Record Reader", nifi23 = "record-reader")
            RecordReader reader,

            @Property(value = "Record Writer", nifi23 = "record-writer")
            RecordWriter writer,

            @Property(value = STRATEGY, nifi23 = "merge-strategy") @Default("BIN_PACKING")
            Binning.Strategy strategy,

            @Property(value = "Correlation Attribute Name", nifi23 = "correlation-attribute-name")
            @When(property = STRATEGY, is = "BIN_PACKING")
            @Nullable
            Expression<String> correlation,

            @Property("Attribute Strategy") @Default("COMMON")
            MergedAttributes.Strategy attributeStrategy,

            @Property(value = MIN_RECORDS, nifi23 = "min-records", min = 1, environment = true)
            @Default("1")
            @When(property = STRATEGY, is = "BIN_PACKING")
            int minRecords,

            @Property(value = "Maximum Number of Records", nifi23 = "max-records", min = 1, environment = true)
            @Default("1000")
            @When(property = STRATEGY, is = "BIN_PACKING")
            int maxRecords,

            @Property(value = MIN_SIZE, nifi23 = "min-bin-size")
            @Default("0 B")
            @When(property = STRATEGY, is = "BIN_PACKING")
            DataSize minSize,

            @Property(value = "Maximum Bin Size", nifi23 = "max-bin-size")
            @When(property = STRATEGY, is = "BIN_PACKING")
            @Nullable
            DataSize maxSize,

            @Property(value = "Max Bin Age", nifi23 = "max-bin-age") @Nullable
            Duration maxAge,

            @Property(value = "Maximum Number of Bins", nifi23 = "max.bin.count", min = 1) @Default("10")
            int maxBins) {}

    private final Settings settings;
    private final Binning binning;
    private final RecordSurveys surveys;

    public MergeRecord(Settings settings) {
        long maxBytes =
                settings.maxSize() == null ? Long.MAX_VALUE : settings.maxSize().bytes();
        if (settings.minRecords() > settings.maxRecords()) {
            throw new SettingException(
                    MIN_RECORDS,
                    "It is above the Maximum Number of Records, " + settings.maxRecords()
                            + ". Lower it, or raise that.");
        }
        if (settings.minSize().bytes() > maxBytes) {
            throw new SettingException(
                    MIN_SIZE, "It is above the Maximum Bin Size, " + settings.maxSize() + ". Lower it, or raise that.");
        }
        this.settings = settings;
        surveys = new RecordSurveys(settings.reader());
        binning = new Binning(
                new Binning.Settings(
                        settings.strategy(), settings.correlation(), settings.attributeStrategy(), settings.maxAge()),
                new PackingTally.Limits(
                        settings.minRecords(),
                        settings.maxRecords(),
                        settings.minSize().bytes(),
                        maxBytes,
                        null,
                        PackingTally.Insertion.LAST),
                false);
    }

    @Override
    public Set<Route> routes() {
        return Set.of(MergeContent.MERGED, Route.ORIGINAL, Route.FAILURE);
    }

    @Override
    public String key(FlowFile file) {
        RecordSurveys.Survey survey = surveys.of(file);
        if (survey.fault() != null) return Binning.RESERVED + file.id();
        if (settings.strategy() == Binning.Strategy.DEFRAGMENT) return binning.key(file);
        return survey.likeness() + Binning.RESERVED + binning.key(file);
    }

    @Override
    public Tally open(FlowFile first) {
        RecordSurveys.Survey survey = surveys.of(first);
        BadDataException fault = survey.fault();
        return new RecordTally(fault == null ? binning.open(first) : new Binning.Rejected(fault), survey.schema());
    }

    @Override
    public int maxBins() {
        return settings.maxBins();
    }

    @Override
    public Optional<Duration> maxAge() {
        return Optional.ofNullable(settings.maxAge());
    }

    @Override
    public void combine(Bin bin, Output out) throws IOException {
        var tally = (RecordTally) bin.tally();
        List<FlowFile> members = bin.members();
        FlowFile merged;
        try {
            members = tally.books.select(members, out);
            merged = merge(members, tally.schema, out);
        } catch (BadDataException e) {
            for (FlowFile member : members) out.fail(member, requireNonNull(e.getMessage()));
            return;
        }
        out.send(
                MergeContent.MERGED,
                merged.with(OF_MERGED, members.size(), bin.age().toMillis(), describe(bin.reason())));
        MergeContent.sendOriginals(members, merged, out);
    }

    private FlowFile merge(List<FlowFile> members, Schema schema, Output out) throws IOException {
        FlowFile first = members.getFirst();
        RecordSink sink = settings.writer().open(first, settings.writer().schema(first, schema), out);
        var attributes = new MergedAttributes(settings.attributeStrategy());
        for (FlowFile member : members) {
            try (RecordStream records = settings.reader().read(member)) {
                for (DataRecord record = records.next(); record != null; record = records.next()) sink.write(record);
            } catch (BadDataException e) {
                throw new BadDataException(
                        "The bin cannot be written, because of " + member + ": " + e.getMessage(), e);
            }
            attributes.add(member);
        }
        out.count("Records Merged", sink.count());
        return sink.finish(out.create(Bytes.EMPTY).with(attributes.toMap()));
    }

    private static String describe(Reason reason) {
        return switch (reason) {
            case FULL -> "Bin is full";
            case ENOUGH, FLUSHED -> "Bin is full enough";
            case AGED -> "Bin has reached Max Bin Age";
            case EVICTED -> "Maximum number of bins has been exceeded";
        };
    }

    /** Counts records where the books count entries, and keeps a schema that holds them all. */
    private final class RecordTally implements Tally {
        final BinTally books;
        Schema schema;

        RecordTally(BinTally books, Schema schema) {
            this.books = books;
            this.schema = schema;
        }

        @Override
        public boolean offer(FlowFile file) {
            RecordSurveys.Survey survey = surveys.of(file);
            if (!books.offer(file, survey.count())) return false;
            if (!schema.equals(survey.schema())) schema = Types.merge(schema, survey.schema());
            return true;
        }

        @Override
        public Fill fill() {
            return books.fill();
        }
    }
}
