package dev.millrace.processors.record;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.record.RecordPath;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A processor that takes FlowFiles of records one by one, and sends all that it made of one, or none. */
abstract class RecordProcessor implements Processor {
    static final String RECORDS_PROCESSED = "Records Processed";

    /** Sends nothing before the last point at which bad data can turn up. */
    abstract void process(FlowFile file, Output out) throws IOException;

    void fail(FlowFile file, String reason, Output out) {
        out.fail(file, reason);
    }

    @Override
    public final void process(List<FlowFile> batch, Output out) throws IOException {
        for (FlowFile file : batch) {
            try {
                process(file, out);
            } catch (BadDataException e) {
                fail(file, String.valueOf(e.getMessage()), out);
            }
        }
    }

    static Purity purityOf(Stream<? extends @Nullable Expression<?>> expressions) {
        return expressions.anyMatch(each -> each != null && each.isOrdered()) ? Purity.ORDERED : Purity.PURE;
    }

    static RecordPath[] evaluate(Collection<Expression<RecordPath>> paths, FlowFile file) {
        var evaluated = new RecordPath[paths.size()];
        int next = 0;
        for (Expression<RecordPath> path : paths) evaluated[next++] = path.evaluate(file);
        return evaluated;
    }
}
