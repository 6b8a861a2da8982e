package dev.millrace.server.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.yaml.YamlReader;
import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Routes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What flows can be built from. */
public final class CatalogEndpoints implements Endpoints {
    /** Those that need no other file beside them. */
    private static final List<String> EXAMPLES = List.of("first-flow", "csv-to-json", "log-errors", "charges");

    /**
     * A flow to start from.
     *
     * @param text its YAML, for {@code PUT /api/flow/text} or {@code POST /api/flow/imports}
     */
    public record ExampleView(String id, String name, String description, String text) {}

    /** The flows that come with Millrace. */
    public record ExampleList(List<ExampleView> examples) {}

    private final Catalog catalog;

    /** Made when first asked for, since that loads every component. */
    private @Nullable CatalogView view;

    public CatalogEndpoints(Catalog catalog) {
        this.catalog = catalog;
    }

    @Override
    public void declare(Routes routes) {
        routes.get(
                "/api/components",
                Role.VIEWER,
                "The components, options and functions that flows can use",
                CatalogView.class,
                request -> view());
        routes.get(
                "/api/examples",
                Role.VIEWER,
                "Flows to start from",
                ExampleList.class,
                request -> new ExampleList(
                        EXAMPLES.stream().map(CatalogEndpoints::example).toList()));
    }

    private synchronized CatalogView view() {
        if (view == null) {
            view = new CatalogView(
                    new ComponentViews(catalog).all(),
                    OptionViews.all(),
                    OptionViews.PRIORITIZERS,
                    FunctionTables.in(bundled("manual/expression-language.md")),
                    FunctionTables.in(bundled("manual/record-path.md")));
        }
        return view;
    }

    private static ExampleView example(String id) {
        String text = bundled("examples/" + id + "/flow.yaml");
        Header header = YamlReader.read(id, text.getBytes(UTF_8)).root().header();
        return new ExampleView(id, header.name(), header.comments(), text);
    }

    private static String bundled(String resource) {
        try (InputStream in = requireNonNull(CatalogEndpoints.class.getResourceAsStream("/" + resource), resource)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
