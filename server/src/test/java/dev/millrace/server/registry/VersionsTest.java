package dev.millrace.server.registry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.model.Parameter;
import dev.millrace.server.registry.RegistryEndpoints.BucketList;
import dev.millrace.server.registry.RegistryEndpoints.VersionList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VersionsTest {
    private static final String VERSIONS = "/api/registry/buckets/shop/flows/orders/versions";
    private static final String QUEUE = "Orders/Make -> Convert";

    @TempDir
    Path folder;

    Team team;

    @BeforeEach
    void start() throws IOException {
        team = Team.start(folder, Team.FLOW, null);
    }

    @AfterEach
    void stop() {
        team.close();
    }

    @Test
    void aVersionIsReviewableYamlAndItsTieSurvivesARestart() throws IOException {
        assertThat(team.admin().get("/api/registry/buckets", BucketList.class).buckets())
                .isEmpty();
        assertThat(team.server().data().resolve("registry.git")).doesNotExist();
        team.startControl("Orders", "orders").succeeded();

        team = new Team(team.server().restart());

        assertThat(folder.resolve("flow.yaml")).content().contains("Registry Flow: shop/orders/1");
        assertThat(team.groups()).containsExactly(new VersionedGroup("Orders", "shop", "orders", 1, 1, false, null));
        assertThat(team.admin().get(VERSIONS + "/1").text())
                .contains("name: orders", "Record Writer: Out", "region: north")
                .doesNotContain("id:", "Registry Flow", "JsonRecordSetWriter");
        assertThat(team.admin().get(VERSIONS + "/1?format=NIFI").json().at("/flowContents/processors"))
                .hasSize(2);
        assertThat(team.admin().get(VERSIONS, VersionList.class).versions())
                .singleElement()
                .satisfies(first ->
                        assertThat(first.author() + ": " + first.comments()).isEqualTo("admin: First"));
        assertThat(team.admin().get(VERSIONS + "/2").refusal(404))
                .isEqualTo("\"shop/orders\" has no version 2. Its latest is 1.");
    }

    @Test
    void localChangesAreShownAndReverted() {
        team.startControl("Orders", "orders").succeeded();
        assertThat(team.commit("Orders").refusal(409)).isEqualTo("\"Orders\" has no local changes to commit.");
        team.set("Orders", Map.of("name", "Mine", "position", Map.of("x", 5, "y", 5)));
        team.edit(Map.of(
                "type",
                "setContext",
                "name",
                team.flow().flow().contexts().getFirst().name(),
                "parameters",
                Map.of("region", Map.of("value", "south"))));
        assertThat(team.changes("Orders")).isEmpty();

        team.set("Orders/Make", Map.of("comments", "Why"));
        assertThat(team.changes("Orders")).containsExactly("CHANGED positions, labels, colours or comments []");
        team.set("Orders/Make", Map.of("properties", Map.of("Batch Size", "3")));
        assertThat(team.changes("Orders").getFirst()).contains("Make", "Batch Size", "3");
        assertThat(team.changeTo("Orders", 1).refusal(409))
                .isEqualTo("\"Mine\" has local changes. Commit or revert them first.");

        team.admin().post(Team.group("Orders") + "/revert").succeeded();
        assertThat(team.changes("Orders")).isEmpty();
        assertThat(team.flow().text()).contains("Mine", "south").doesNotContain("Batch Size", "Why");
        assertThat(team.flow().review().errors()).isEmpty();

        team.admin().delete(Team.group("Orders")).succeeded();
        assertThat(team.groups()).isEmpty();
    }

    @Test
    void queuedDataOutlastsRenamesBetweenVersionsAndIsNeverStranded() throws InterruptedException {
        long waiting = team.queued(QUEUE);
        team.startControl("Orders", "orders").succeeded();
        String copy = team.add("orders");
        team.set(copy + "/Convert", Map.of("name", "Print"));
        team.edit(Map.of("type", "add", "kind", "FUNNEL", "groupId", copy));
        team.commit(copy).succeeded();
        team.edit(Map.of("type", "remove", "ids", List.of(copy + "/Convert")));
        team.commit(copy).succeeded();

        team.changeTo("Orders", 2).succeeded();
        assertThat(team.flow().element("Orders/Convert").name()).isEqualTo("Print");
        assertThat(team.changes("Orders")).isEmpty();
        assertThat(team.changeTo("Orders", 3).refusal(409)).contains("Make");
        assertThat(team.groups().getFirst())
                .isEqualTo(new VersionedGroup("Orders", "shop", "orders", 2, 3, false, null));
        assertThat(team.queued(QUEUE)).isEqualTo(waiting);
    }

    @Test
    void stepsThatWereMovedIntoAGroupKeepTheirQueue() throws InterruptedException {
        team.queued(QUEUE);
        String inner = team.edit(
                        Map.of("type", "enclose", "ids", List.of("Orders/Make", "Orders/Convert"), "ref", "it"))
                .refs()
                .get("it");
        team.startControl(inner, "orders").succeeded();
        team.set("Orders/Make", Map.of("name", "Other"));
        team.commit(inner).succeeded();

        team.changeTo(inner, 1).succeeded();

        assertThat(team.flow().element("Orders/Make").name()).isEqualTo("Make");
        assertThat(team.flow().review().errors()).isEmpty();
        assertThat(team.queued(QUEUE)).isPositive();
    }

    @Test
    void theRootIsVersionedAndNewStepsOfARunningGroupStart() {
        team.edit(Map.of(
                "type",
                "add",
                "kind",
                "PROCESSOR",
                "set",
                Map.of(
                        "component",
                        "GenerateFlowFile",
                        "name",
                        "Extra",
                        "terminated",
                        List.of("success"),
                        "options",
                        Map.of("Run Schedule", "1 hour"))));
        team.startControl("root", "all").succeeded();
        team.edit(Map.of("type", "remove", "ids", List.of("Extra")));
        team.commit("root").succeeded();

        team.changeTo("root", 1).succeeded();

        assertThat(team.flow().running()).contains("Extra", "Orders/Make");
        assertThat(team.flow().flow().root().name()).isEqualTo("Shop");
        assertThat(team.changes("root")).isEmpty();
    }

    @Test
    void aCopyKeepsItsOwnParameterContextAndGainsWhatItLacks() {
        team.startControl("Orders", "orders").succeeded();
        String copy = team.add("orders");
        team.edit(
                Map.of("type", "setContext", "name", "West", "parameters", Map.of("region", Map.of("value", "west"))));
        team.set(copy, Map.of("parameterContext", "West"));
        assertThat(team.changes(copy)).isEmpty();
        team.edit(Map.of(
                "type",
                "setContext",
                "name",
                team.flow().flow().contexts().getFirst().name(),
                "parameters",
                Map.of("size", Map.of("value", "2"))));
        team.set("Orders/Make", Map.of("properties", Map.of("Batch Size", "#{size}")));
        team.commit("Orders").succeeded();

        team.changeTo(copy, 2).succeeded();

        assertThat(team.flow().flow().contexts().getLast().parameters())
                .extracting(Parameter::toString)
                .containsExactly("region=west", "size=2");
        assertThat(team.flow().review().errors()).isEmpty();
    }

    @Test
    void aPortThatIsConnectedOutsideCannotGo() {
        team.startControl("Orders", "orders").succeeded();
        team.edit(
                Map.of("type", "add", "kind", "OUTPUT_PORT", "groupId", "Orders", "ref", "port"),
                Map.of("type", "add", "kind", "FUNNEL", "ref", "funnel"),
                Map.of("type", "add", "kind", "CONNECTION", "set", Map.of("from", "port", "to", "funnel")));

        assertThat(team.admin().post(Team.group("Orders") + "/revert").refusal(400))
                .isEqualTo(
                        "That version has no port \"out\", which is connected outside the group. Remove that connection first.");
    }

    @Test
    void whatLooksLikeASecretAndNamesThatLeadElsewhereAreRefused() {
        for (String name : List.of("..", "../x", "a/b", "a\\b", ".git", "x.", "", "a\nb")) {
            assertThat(team.startControl("Orders", name).refusal(400)).contains("cannot name a bucket or a flow");
            team.admin()
                    .post(Team.group("Orders"), Map.of("bucket", name, "flow", "orders"))
                    .refusal(400);
        }
        team.set("Orders/Make", Map.of("properties", Map.of("url", "postgres://me:hunter2@localhost/db")));
        assertThat(team.startControl("Orders", "orders").refusal(409))
                .contains("looks like a secret", "property \"url\"")
                .doesNotContain("hunter2");
        team.admin()
                .post(Team.group("Orders"), Map.of("bucket", "shop", "flow", "orders", "allowPlainSecrets", true))
                .succeeded();
    }
}
