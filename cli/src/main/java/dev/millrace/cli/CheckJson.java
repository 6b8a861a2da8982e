package dev.millrace.cli;

import dev.millrace.flow.check.Delivery;
import dev.millrace.flow.check.Problem;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;

/** The report of {@code check --json}. Scripts depend on its names, so they are spelt out here. */
final class CheckJson {
    private final JsonGenerator json;

    private CheckJson(JsonGenerator json) {
        this.json = json;
    }

    static void write(CheckReport report, PrintWriter out) {
        JsonFactory factory = JsonFactory.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .build();
        try (JsonGenerator generator = factory.createGenerator(ObjectWriteContext.empty(), out)) {
            new CheckJson(generator).report(report);
        }
        out.println();
    }

    private void report(CheckReport report) {
        json.writeStartObject();
        objects("files", report.files(), this::file);
        objects(
                "missing",
                report.gaps(),
                gap -> json.writeStringProperty("component", gap.component())
                        .writeNumberProperty("flows", gap.flows())
                        .writeNumberProperty("alone", gap.alone()));
        json.writeEndObject();
    }

    private void file(CheckedFile file) {
        json.writeStringProperty("file", file.file());
        json.writeStringProperty("status", file.status().name().toLowerCase(Locale.ROOT));
        objects("problems", file.problems(), this::problem);
        objects("lint", file.lint(), finding -> {
            json.writeStringProperty("rule", finding.rule().id());
            problem(finding.problem());
        });
        objects("paths", file.paths(), this::path);
        texts("missing", file.missing());
    }

    private void problem(Problem problem) {
        json.writeStringProperty("severity", CheckedFile.severity(problem));
        json.writeStringProperty("file", problem.location().file());
        json.writeNumberProperty("line", problem.location().line());
        json.writeStringProperty("subject", problem.subject());
        json.writeStringProperty("property", problem.property());
        json.writeStringProperty("message", problem.message());
    }

    private void path(Delivery path) {
        json.writeStringProperty("from", path.from());
        texts("to", path.to());
        json.writeStringProperty("guarantee", path.level().toString());
        texts("limits", path.limits());
        json.writeBooleanProperty("provisional", path.provisional());
    }

    private <T> void objects(String name, List<T> items, Consumer<T> fields) {
        json.writeArrayPropertyStart(name);
        for (T item : items) {
            json.writeStartObject();
            fields.accept(item);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void texts(String name, List<String> texts) {
        json.writeName(name).writeArray(texts.toArray(String[]::new), 0, texts.size());
    }
}
