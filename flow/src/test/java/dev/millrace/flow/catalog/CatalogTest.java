package dev.millrace.flow.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.index.ComponentIndexer;
import dev.millrace.flow.catalog.Description.ChoiceDoc;
import dev.millrace.flow.catalog.Description.Expressions;
import dev.millrace.flow.catalog.Description.PropertyDoc;
import dev.millrace.flow.catalog.Description.Remark;
import dev.millrace.flow.check.Planner;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.ProcessorSpec;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CatalogTest {
    private final Catalog catalog = Catalog.load(getClass().getClassLoader());

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Greet",
                "dev.millrace.flow.catalog.Greet",
                "org.example.nifi.Greeting",
                "org.example.old.Hello_1_0",
                "Hello_1_0"
            })
    void findsAComponentByAnyOfItsNames(String name) {
        assertThat(catalog.find(name).orElseThrow().load()).isEqualTo(Greet.class);
    }

    @Test
    void doesNotTakeAnotherVendorsComponentForOneOfTheSameName() {
        assertThat(catalog.find("com.vendor.Greet")).isEmpty();
        assertThat(catalog.hint("com.vendor.Greet")).isEqualTo("Did you mean \"Greet\"?");
    }

    @Test
    void listsAComponentWithoutLoadingItAndReportsOneThatCannotBeLoaded(@TempDir Path jar) throws IOException {
        Path index = jar.resolve(ComponentIndexer.INDEX);
        Files.createDirectories(index.getParent());
        Files.writeString(index, "com.example.Absent\t\t\n");

        try (var loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
            Catalog partial = Catalog.load(loader);
            assertThat(partial.types()).extracting(ComponentType::name).containsExactly("Absent");
            assertThatThrownBy(() -> new Planner(partial, Clock.systemUTC())
                            .plan(Flow.of(Group.of("Flow", ProcessorSpec.of("A", "Absent")))))
                    .hasMessageContaining("lacks a library: java.lang.NoClassDefFoundError: com.example.Absent");
        }
    }

    @Test
    void describesAComponentFromItsAnnotationsAndComments() {
        Description description = catalog.describe(catalog.find("Greet").orElseThrow());

        assertThat(description.summary()).isEqualTo("Greets each FlowFile.");
        assertThat(description.text()).isEqualTo("Greets each FlowFile. It writes `${name}` & more:\n\n- one\n- two");
        assertThat(description.shapes()).containsExactly("processor");
        assertThat(description.properties())
                .containsExactly(
                        new PropertyDoc(
                                "Tone",
                                List.of("Tone", "tone"),
                                "How warmly to greet.",
                                "Tone",
                                "warm",
                                false,
                                false,
                                Expressions.NONE,
                                List.of(
                                        new ChoiceDoc("warm", "Warm", "With a smile."),
                                        new ChoiceDoc("cool", "cool", "")),
                                List.of()),
                        new PropertyDoc(
                                "Key",
                                List.of("Key"),
                                "Signs the greeting.",
                                "Secret",
                                null,
                                true,
                                true,
                                Expressions.ENVIRONMENT,
                                List.of(),
                                List.of("\"Tone\" is \"cool\"")));
        assertThat(description.dynamic().text()).isEqualTo("Attributes to add.");
        assertThat(description.dynamic().expressions()).isEqualTo(Expressions.FLOWFILE);
        assertThat(description.noEffect()).containsExactly(new Remark(List.of("Buffer"), "Buffers size themselves."));
        assertThat(description.unsupported()).containsExactly(new Remark(List.of("Shout"), "Be polite."));
        assertThat(description.writes()).isEqualTo(Map.of("greeting.said", "What was said."));
    }
}
