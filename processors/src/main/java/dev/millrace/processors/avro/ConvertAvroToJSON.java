package dev.millrace.processors.avro;

import dev.millrace.api.ContentWriter;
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
import dev.millrace.records.SchemaText;
import dev.millrace.records.avro.AvroToJson;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns Avro into JSON, field by field. Dates and times stay the numbers that Avro stores. */
@Component(
        nifi = "org.apache.nifi.processors.avro.ConvertAvroToJSON",
        bundle = "nifi-avro-nar",
        routes = {"success: With the JSON.", "failure: The input, unchanged, if it is not Avro."})
public final class ConvertAvroToJSON implements Processor {
    /** {@code application/json}. */
    @Writes
    static final String MIME_TYPE = FlowFile.MIME_TYPE;

    /**
     * @param container How several records are put together.
     * @param wrapsOne Whether a single record is put in an array too.
     * @param schema The schema of content that does not hold its own.
     */
    public record Settings(
            @Property("JSON container options") @Default("ARRAY")
            Container container,

            @Property("Wrap Single Record") @Default("false")
            boolean wrapsOne,

            @Property("Avro schema") @Nullable SchemaText schema) {}

    public enum Container {
        /** One on each line. */
        @Choice("none")
        NONE,
        /** In an array. */
        @Choice("array")
        ARRAY
    }

    private final AvroToJson converter;

    public ConvertAvroToJSON(Settings settings) {
        SchemaText given = settings.schema();
        converter = new AvroToJson(
                given == null ? null : given.schema(), settings.container() == Container.ARRAY, settings.wrapsOne());
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        EachFile.orFail(batch, out, file -> {
            ContentWriter json = out.newContent(file.content().size());
            converter.convert(file.content(), json);
            out.send(Route.SUCCESS, file.withContent(json.finish()).with(MIME_TYPE, "application/json"));
        });
    }
}
