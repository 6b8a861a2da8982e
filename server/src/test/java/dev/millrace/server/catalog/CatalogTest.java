package dev.millrace.server.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.server.TestServer;
import dev.millrace.server.flow.ElementKind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogTest {
    static CatalogView catalog;
    static CatalogEndpoints.ExampleList examples;

    @BeforeAll
    static void ask(@TempDir Path folder) throws IOException {
        try (var server = TestServer.start(folder)) {
            catalog = server.admin().get("/api/components", CatalogView.class);
            examples = server.admin().get("/api/examples", CatalogEndpoints.ExampleList.class);
        }
    }

    static ComponentView component(String name) {
        return catalog.components().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    static PropertyView property(String component, String name) {
        return component(component).properties().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void saysWhatAFormNeeds() {
        assertThat(property("ConvertRecord", "Record Reader").services())
                .contains("CSVReader")
                .doesNotContain("CSVRecordSetWriter");
        assertThat(property("GetFile", "File Filter").kind()).isEqualTo(ValueKind.REGEX);
        assertThat(property("GetFile", "Batch Size").kind()).isEqualTo(ValueKind.INTEGER);
        assertThat(property("StandardSSLContextService", "Truststore Password").sensitive())
                .isTrue();
        assertThat(property("CSVReader", "Schema Text").kind()).isEqualTo(ValueKind.SCHEMA);
        assertThat(property("CSVReader", "Schema Text").conditions())
                .containsExactly(
                        new PropertyView.ConditionView("Schema Access Strategy", List.of("schema-text-property")));
        assertThat(component("RouteOnAttribute").dynamic().kind()).isEqualTo(ValueKind.CONDITION);
        assertThat(component("RouteOnAttribute").dynamicRoutes()).isTrue();
    }

    @Test
    void everyOptionThatCanBeSetHasHelp() {
        assertThat(catalog.options())
                .filteredOn(each -> each.kind() != ElementKind.REMOTE_GROUP)
                .flatMap(CatalogView.OptionsView::options)
                .allSatisfy(
                        option -> assertThat(option.help()).as(option.name()).isNotEmpty());
    }

    @Test
    void listsTheFunctionsOfTheManual() {
        assertThat(catalog.expressionFunctions())
                .extracting(CatalogView.FunctionView::signature)
                .contains("substring(start[, end])", "isNull()", "now()", "join(delimiter)", "count()")
                .hasSizeGreaterThan(100);
        assertThat(catalog.recordPathFunctions())
                .extracting(CatalogView.FunctionView::name)
                .contains("substring", "isBlank", "uuid5")
                .hasSize(45);
    }

    @Test
    void offersExamples() {
        assertThat(examples.examples())
                .extracting(CatalogEndpoints.ExampleView::name)
                .contains("CSV to JSON", "Charges");
    }
}
