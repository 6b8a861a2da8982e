package dev.millrace.processors.content;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Condition;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Gatherer;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import dev.millrace.api.setting.Writes;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Collects FlowFiles in bins and joins each bin into one FlowFile: end to end, as an archive, or as one Avro file. The
 * members go to {@code original}.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.MergeContent",
        routes = {
            "merged: One FlowFile for each bin.",
            "original: The members of merged bins.",
            "failure: What could not be merged."
        })
public final class MergeContent implements Gatherer {
    public static final Route MERGED = new Route("merged");

    /**
     * The name of the only member, or the first one's {@code segment.original.filename}, or else a number; with the
     * format's extension.
     */
    @Writes
    static final String FILENAME = FlowFile.FILENAME;

    /** The format's MIME type. When joining end to end, the one that all members share. */
    @Writes
    static final String MIME_TYPE = FlowFile.MIME_TYPE;

    /** The number of FlowFiles that were joined. */
    @Writes
    static final String COUNT = "merge.count";

    /** The bin's age in milliseconds. */
    @Writes
    static final String AGE = "merge.bin.age";

    /** Why the bin was closed, such as {@code MAX_ENTRIES_THRESHOLD_REACHED} or {@code TIMEOUT}. */
    @Writes
    static final String REASON = "merge.reason";

    /** On the members: the uuid of the FlowFile that joins them. */
    @Writes
    static final String MERGED_UUID = "merge.uuid";

    private static final AttributeNames OF_MERGED = AttributeNames.of(FILENAME, MIME_TYPE, COUNT, AGE, REASON);
    private static final AttributeNames OF_MEMBER = AttributeNames.of(MERGED_UUID);

    /**
     * @param minEntries A bin waits until it has this many FlowFiles.
     * @param maxEntries A bin is closed when it has this many FlowFiles.
     * @param minSize A bin waits until it holds this much.
     * @param maxSize A bin is closed rather than grow beyond this. A larger FlowFile gets a bin of its own.
     * @param terminationCheck A FlowFile that meets this condition closes its bin, however small.
     * @param insertion Where the FlowFile that closes a bin goes.
     * @param maxBins The most bins to have open. When one more is needed, the oldest is closed.
     */
    public record Settings(
            @Include Binning.Settings binning,

            @Property(value = "Minimum Number of Entries", min = 1)
            @Default("1")
            @When(property = "Merge Strategy", is = "BIN_PACKING")
            int minEntries,

            @Property(value = "Maximum Number of Entries", min = 1)
            @Default("1000")
            @When(property = "Merge Strategy", is = "BIN_PACKING")
            int maxEntries,

            @Property("Minimum Group Size") @Default("0 B") @When(property = "Merge Strategy", is = "BIN_PACKING")
            DataSize minSize,

            @Property("Maximum Group Size") @When(property = "Merge Strategy", is = "BIN_PACKING") @Nullable
            DataSize maxSize,

            @Property("Bin Termination Check") @When(property = "Merge Strategy", is = "BIN_PACKING") @Nullable
            Condition terminationCheck,

            @Property("FlowFile Insertion Strategy") @Default("LAST") @When(property = "Bin Termination Check")
            PackingTally.Insertion insertion,

            @Property(value = "Maximum Number of Bins", nifi23 = "Maximum number of Bins", min = 1) @Default("5")
            int maxBins,

            @Include MergeFormat format) {}

    private final Settings settings;
    private final Binning binning;
    private final AtomicLong lastName = new AtomicLong();

    public MergeContent(Settings settings) {
        long maxBytes =
                settings.maxSize() == null ? Long.MAX_VALUE : settings.maxSize().bytes();
        if (settings.minEntries() > settings.maxEntries()) {
            throw new SettingException(
                    "Minimum Number of Entries",
                    "It is above the Maximum Number of Entries, " + settings.maxEntries()
                            + ". Lower it, or raise that.");
        }
        if (settings.minSize().bytes() > maxBytes) {
            throw new SettingException(
                    "Minimum Group Size",
                    "It is above the Maximum Group Size, " + settings.maxSize() + ". Lower it, or raise that.");
        }
        this.settings = settings;
        var limits = new PackingTally.Limits(
                settings.minEntries(),
                settings.maxEntries(),
                settings.minSize().bytes(),
                maxBytes,
                settings.terminationCheck(),
                settings.insertion());
        this.binning = new Binning(settings.binning(), limits, true);
    }

    @Override
    public Set<Route> routes() {
        return Set.of(MERGED, Route.ORIGINAL, Route.FAILURE);
    }

    @Override
    public void start(Context context) throws IOException {
        settings.format().delimiters().checkFiles();
    }

    @Override
    public String key(FlowFile file) {
        return binning.key(file);
    }

    @Override
    public Tally open(FlowFile first) {
        return binning.open(first);
    }

    @Override
    public int maxBins() {
        return settings.maxBins();
    }

    @Override
    public Optional<Duration> maxAge() {
        return Optional.ofNullable(settings.binning().maxAge());
    }

    @Override
    public void combine(Bin bin, Output out) throws IOException {
        var tally = (BinTally) bin.tally();
        List<FlowFile> members;
        ContentWriter content;
        Packer packer;
        try {
            members = tally.select(bin.members(), out);
            content = out.newContent(tally.bytes() + members.size() + 1);
            packer = settings.format().newPacker(members.getFirst(), content);
        } catch (BadDataException e) {
            for (FlowFile member : bin.members()) out.fail(member, requireNonNull(e.getMessage()));
            return;
        }

        var attributes = new MergedAttributes(settings.binning().attributeStrategy());
        try (packer) {
            for (FlowFile member : members) {
                String refusal = packer.add(member);
                if (refusal == null) attributes.add(member);
                else out.fail(member, refusal);
            }
        }
        if (attributes.count() == 0) return;

        FlowFile merged = out.create(content.finish()).with(attributes.toMap());
        String name = settings.format().kind() == MergeFormat.Kind.AVRO
                ? merged.id().toString()
                : baseName(members) + settings.format().kind().extension();
        String reason = tally.reason(bin.reason()).name();
        out.send(
                MERGED,
                merged.with(
                        OF_MERGED,
                        name,
                        packer.mimeType(),
                        attributes.count(),
                        bin.age().toMillis(),
                        reason));
        sendOriginals(members, merged, out);
    }

    static void sendOriginals(List<FlowFile> members, FlowFile merged, Output out) {
        Object[] mergedId = {merged.id()};
        boolean marked = out.isConnected(Route.ORIGINAL);
        for (FlowFile member : members) out.send(Route.ORIGINAL, marked ? member.with(OF_MEMBER, mergedId) : member);
    }

    private String baseName(List<FlowFile> members) {
        String name = members.getFirst().attribute(members.size() == 1 ? FILENAME : SplitText.ORIGINAL_FILENAME);
        if (name != null) return name;
        return Long.toString(lastName.accumulateAndGet(System.nanoTime(), (last, now) -> Math.max(last + 1, now)));
    }
}
