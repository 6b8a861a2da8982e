package dev.millrace.processors.content;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Purity;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The loop of a step that treats each FlowFile by itself. */
public final class EachFile {
    private EachFile() {}

    /** Sends nothing if it throws {@link BadDataException}. */
    public interface Work {
        void on(FlowFile file) throws IOException;
    }

    /** Does the work on each FlowFile, and sends those with bad data to {@code failure}. */
    public static void orFail(List<FlowFile> batch, Output out, Work work) throws IOException {
        for (FlowFile file : batch) {
            try {
                work.on(file);
            } catch (BadDataException e) {
                out.fail(file, requireNonNull(e.getMessage()));
            }
        }
    }

    /** The purity of a step that does nothing but evaluate these, where null is a setting that is not set. */
    public static Purity purityOf(Collection<? extends @Nullable Expression<?>> expressions) {
        return expressions.stream().anyMatch(each -> each != null && each.isOrdered()) ? Purity.ORDERED : Purity.PURE;
    }
}
