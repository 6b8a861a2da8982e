package dev.millrace.processors.bytes;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.When;
import dev.millrace.processors.content.EachFile;
import java.util.List;
import java.util.Set;

/** Cuts bytes off the start and the end of the content, or empties it. Nothing is copied. */
@Component(nifi = "org.apache.nifi.processors.standard.ModifyBytes", routes = "success: Every FlowFile.")
public record ModifyBytes(Settings settings) implements Processor {
    /**
     * @param start How much to cut off the start.
     * @param end How much to cut off the end.
     * @param removeAll Whether to empty the content, whatever the offsets are.
     */
    public record Settings(
            @Property("Start Offset") @Default("0 B") @When(property = "Remove All Content", is = "false")
            Expression<DataSize> start,

            @Property("End Offset") @Default("0 B") @When(property = "Remove All Content", is = "false")
            Expression<DataSize> end,

            @Property("Remove All Content") @Default("false")
            boolean removeAll) {}

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS);
    }

    @Override
    public Purity purity() {
        return EachFile.purityOf(List.of(settings.start(), settings.end()));
    }

    @Override
    public void process(List<FlowFile> batch, Output out) {
        for (FlowFile file : batch)
            out.send(Route.SUCCESS, file.withContent(settings.removeAll() ? Bytes.EMPTY : rest(file)));
    }

    private Content rest(FlowFile file) {
        long size = file.content().size();
        long start = Math.min(size, settings.start().evaluate(file).bytes());
        long length = size - start - settings.end().evaluate(file).bytes();
        return length > 0 ? file.content().slice(start, length) : Bytes.EMPTY;
    }
}
