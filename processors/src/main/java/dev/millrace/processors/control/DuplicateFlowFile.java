package dev.millrace.processors.control;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Writes;
import dev.millrace.processors.content.EachFile;
import java.util.List;
import java.util.Set;

/** Sends copies of each FlowFile, and then the FlowFile itself. The copies share its content. */
@Component(
        nifi = "org.apache.nifi.processors.standard.DuplicateFlowFile",
        routes = {"success: The copies and the original."})
public record DuplicateFlowFile(Settings settings) implements Processor {
    /** Which copy this is, from 1; for the original, 0. */
    @Writes
    static final String INDEX = "copy.index";

    private static final AttributeNames WRITTEN = AttributeNames.of(INDEX);

    /** @param copies How many copies to make, besides the original. */
    public record Settings(
            @Property(value = "Number of Copies", min = 0) @Default("100")
            Expression<Integer> copies) {}

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS);
    }

    @Override
    public Purity purity() {
        return EachFile.purityOf(List.of(settings.copies()));
    }

    @Override
    public void process(List<FlowFile> batch, Output out) {
        for (FlowFile file : batch) {
            int copies = settings.copies().evaluate(file);
            for (int i = 0; i < copies; i++)
                out.send(Route.SUCCESS, file.child(file.content()).with(WRITTEN, i + 1));
            out.send(Route.SUCCESS, file.with(WRITTEN, "0"));
        }
    }
}
