package dev.millrace.bench.components;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.catalog.ComponentType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class CasesTest {
    private final Catalog catalog = Catalog.load(CasesTest.class.getClassLoader());

    @TempDir
    Path scratch;

    @Test
    void everyComponentHasACaseOrNeedsAServer() throws IOException {
        Cases all = Cases.read();
        var needServers = all.servers().values().stream().flatMap(List::stream).toList();
        var timed = all.cases().values().stream().map(Case::type).toList();
        var used = JsonMapper.shared().valueToTree(all.cases());

        assertThat(catalog.types().stream().map(ComponentType::name))
                .containsAll(needServers)
                .filteredOn(
                        name -> !needServers.contains(name) && !timed.contains(name) && used.findValue(name) == null)
                .as("Components that bench's cases.yaml must give a case, or list under the server that they need")
                .isEmpty();
    }

    @Test
    @Tag("slow")
    void everyCaseIsAValidFlow() throws Exception {
        var millrace = new MillraceSide(catalog, "http://127.0.0.1:1/", true);
        var softly = new SoftAssertions();
        for (Case each : Cases.read().cases().values()) {
            Branch branch = oneSmallFile(each);
            softly.assertThatCode(() -> millrace.plan(branch)).as(each.name).doesNotThrowAnyException();
        }
        softly.assertAll();
    }

    @Test
    void countsWhatTheTimedStepSent() throws Exception {
        Case split = java.util.Objects.requireNonNull(Cases.read().cases().get("SplitJson"));

        Result result = new MillraceSide(catalog, "", true).run(oneSmallFile(split));

        assertThat(result.sent()).isEqualTo(Map.of("split", 5L, "original", 1L));
    }

    private Branch oneSmallFile(Case of) throws Exception {
        var branch =
                new Branch(of.name, of, new Load(of.input, 1, Load.small(of).records()), scratch);
        branch.stage();
        return branch;
    }
}
