package dev.millrace.processors.content;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import dev.millrace.api.LateValue;
import org.jspecify.annotations.Nullable;

/** Numbers the parts of one FlowFile, with the attributes by which a merge can join them again. */
public final class Fragments {
    public static final String IDENTIFIER = "fragment.identifier";
    public static final String INDEX = "fragment.index";
    public static final String COUNT = "fragment.count";
    public static final String ORIGINAL_FILENAME = "segment.original.filename";

    private static final AttributeNames OF_ORIGINAL = AttributeNames.of(IDENTIFIER, COUNT);
    private static final AttributeNames SHARED = AttributeNames.of(IDENTIFIER, COUNT, ORIGINAL_FILENAME);
    private static final AttributeNames OWN = AttributeNames.of(INDEX);

    private final FlowFile original;
    private final FlowFile parent;
    private final int firstIndex;
    private final FlowFileId identifier = FlowFileId.next();
    private final LateValue count = new LateValue();
    private long made;

    /** Some of NiFi's processors count from 0, and some from 1. */
    public Fragments(FlowFile original, int firstIndex) {
        this(original, firstIndex, original.attribute(FlowFile.FILENAME));
    }

    public Fragments(FlowFile original, int firstIndex, @Nullable String originalName) {
        this.original = original;
        this.firstIndex = firstIndex;
        this.parent = original.with(SHARED, identifier, count, originalName);
    }

    public FlowFile next(Content part) {
        return parent.child(part).with(OWN, firstIndex + made++);
    }

    /** Fills in the count, and gives the original with it. */
    public FlowFile finish() {
        count.set(made);
        return original.with(OF_ORIGINAL, identifier, made);
    }
}
