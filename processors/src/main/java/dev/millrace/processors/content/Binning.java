package dev.millrace.processors.content;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Gatherer;
import dev.millrace.api.Output;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.When;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides which FlowFiles share a bin, and when a bin is complete, for the steps that merge. */
public final class Binning {
    /** Starts the keys that no attribute gives. */
    static final String RESERVED = "\0";

    /**
     * @param strategy How bins are filled.
     * @param correlation The name of an attribute. Only FlowFiles with the same value of it share a bin.
     * @param attributeStrategy Which of the members' attributes the merged FlowFile gets.
     * @param maxAge A bin is closed this long after it was opened, however small. Incomplete fragments then fail.
     */
    public record Settings(
            @Property("Merge Strategy") @Default("BIN_PACKING")
            Strategy strategy,

            @Property("Correlation Attribute Name") @When(property = "Merge Strategy", is = "BIN_PACKING") @Nullable
            Expression<String> correlation,

            @Property("Attribute Strategy") @Default("COMMON")
            MergedAttributes.Strategy attributeStrategy,

            @Property("Max Bin Age") @Nullable Duration maxAge) {}

    public enum Strategy {
        /** Fills bins in order of arrival, within limits of number and size. */
        @Choice("Bin-Packing Algorithm")
        BIN_PACKING,
        /**
         * Joins the FlowFiles that share a {@code fragment.identifier}, in the order of {@code fragment.index}, once
         * there are as many as any of them gives in {@code fragment.count}.
         */
        @Choice("Defragment")
        DEFRAGMENT
    }

    private final Settings settings;
    private final PackingTally.Limits limits;
    private final boolean needsIndex;

    /** @param needsIndex whether a fragment without an index is refused, as opposed to joined in order of arrival */
    Binning(Settings settings, PackingTally.Limits limits, boolean needsIndex) {
        this.needsIndex = needsIndex;
        this.settings = settings;
        this.limits = limits;
    }

    String key(FlowFile file) {
        try {
            String shared = sharedKey(file);
            if (shared != null) return shared;
        } catch (BadDataException failsInItsOwnBin) {
            // Opening the bin meets the same exception.
        }
        return RESERVED + file.id();
    }

    BinTally open(FlowFile first) {
        try {
            sharedKey(first);
        } catch (BadDataException e) {
            return new Rejected(e);
        }
        return settings.strategy() == Strategy.DEFRAGMENT ? new FragmentTally() : new PackingTally(limits);
    }

    /** Null for a FlowFile that is too large to share a bin. Throws for one that cannot be in any. */
    private @Nullable String sharedKey(FlowFile file) {
        if (settings.strategy() == Strategy.DEFRAGMENT) {
            if (needsIndex) FragmentTally.checkHasIndex(file);
            return valueOf(SplitText.IDENTIFIER, file);
        }
        if (limits.terminationCheck() != null) limits.terminationCheck().test(file);
        if (limits.sizeOf(file) > limits.maxBytes()) return null;
        return settings.correlation() == null
                ? RESERVED
                : valueOf(settings.correlation().evaluate(file), file);
    }

    private static String valueOf(String attribute, FlowFile file) {
        return Objects.requireNonNullElse(file.attribute(attribute), RESERVED);
    }

    /** The bin of one FlowFile, which only takes it to {@code failure}. */
    record Rejected(BadDataException cause) implements BinTally {
        @Override
        public boolean offer(FlowFile file) {
            return true;
        }

        @Override
        public Gatherer.Fill fill() {
            return Gatherer.Fill.FULL;
        }

        @Override
        public List<FlowFile> select(List<FlowFile> members, Output out) {
            throw cause;
        }

        @Override
        public long bytes() {
            return 0;
        }

        @Override
        public MergeReason reason(Gatherer.Reason closed) {
            return MergeReason.UNSET;
        }
    }
}
