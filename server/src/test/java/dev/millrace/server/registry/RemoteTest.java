package dev.millrace.server.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.millrace.flow.model.Element;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.util.SystemReader;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class RemoteTest {
    @TempDir
    Path folder;

    Remote remote;

    @BeforeEach
    void makeRepository() throws Exception {
        NoUserConfig.install();
        Git.init()
                .setBare(true)
                .setInitialBranch("main")
                .setDirectory(folder.resolve("shared.git").toFile())
                .call()
                .close();
        remote = Remote.of(folder.resolve("shared.git").toString(), Map.of());
    }

    @Test
    void ofTwoServersTheSecondToCommitIsRefused() throws IOException {
        try (var one = Team.start(folder.resolve("one"), Team.FLOW, remote);
                var other = Team.start(folder.resolve("other"), Team.FLOW, remote)) {
            one.startControl("Orders", "orders").succeeded();
            assertThat(other.startControl("Orders", "orders").status())
                    .as("the same text is the same version")
                    .isEqualTo(200);
            one.set("Orders/Make", Map.of("name", "One"));
            other.set("Orders/Make", Map.of("name", "Other"));
            one.commit("Orders").succeeded();

            assertThat(other.commit("Orders").refusal(409))
                    .startsWith("admin has committed version 2 of \"shop/orders\", and this group is at version 1.");
            assertThat(other.startControl("root", "orders").refusal(409))
                    .contains("has a flow \"shop/orders\" already");
            other.admin()
                    .post(Team.group("Orders") + "/commits", Map.of("force", true))
                    .succeeded();
            one.changeTo("Orders", 3).succeeded();
            assertThat(one.flow().element("Orders/Make").name()).isEqualTo("Other");

            Files.move(folder.resolve("shared.git"), folder.resolve("away.git"));
            one.set("Orders/Make", Map.of("name", "Lost"));
            assertThat(one.commit("Orders").refusal(502)).contains("cannot be reached");
            assertThat(one.groups())
                    .singleElement()
                    .satisfies(group -> assertThat(group.trouble()).contains("cannot be reached"));
            one.admin().post(Team.group("Orders") + "/revert").succeeded();
        }
        assertThat(SystemReader.getInstance().openUserConfig(null, null).getFile())
                .isNull();
    }

    @Test
    void whatIsPushedWithGitIsAVersionThatExecuteStatelessRuns() throws Exception {
        try (Git clone = Git.init()
                .setInitialBranch("main")
                .setDirectory(folder.resolve("clone").toFile())
                .call()) {
            Path file = Files.createDirectories(folder.resolve("clone/shop")).resolve("tag.yaml");
            for (String name : List.of("First", "Second")) {
                Files.writeString(file, """
                        inputs: {in: {to: %s}}
                        steps:
                          %<s:
                            UpdateAttribute: {tag: it}
                            routes: {success: out}
                        outputs: {out: {}}
                        """.formatted(name));
                clone.add().addFilepattern(".").call();
                clone.commit().setAuthor("reviewer", "").setMessage(name).call();
            }
            clone.push().setRemote(remote.url()).call();
        }
        try (Registry registry = Registry.inMemory(remote)) {
            assertThat(registry.load("shop", "tag", null).root().elements())
                    .extracting(Element::name)
                    .contains("Second");
            assertThat(registry.load("shop", "tag", 1).root().elements())
                    .extracting(Element::name)
                    .contains("First");
            assertThatThrownBy(() -> registry.load("shop", "tags", null))
                    .hasMessageStartingWith("The registry has no flow \"shop/tags\".");
        }
        try (var team = Team.start(folder.resolve("one"), """
                steps:
                  Make:
                    GenerateFlowFile: {}
                    Run Schedule: 1 hour
                    routes: {success: Run}
                  Run:
                    ExecuteStateless: {Dataflow Specification Strategy: Use NiFi Registry, Registry Bucket: shop, Flow Name: tag}
                    routes: {output: Hold}
                    terminate: [original, failure, timeout]
                  Hold:
                    LogAttribute: {}
                    State: DISABLED
                    terminate: [success]
                """, remote)) {
            assertThat(team.flow().review().errors()).isEmpty();
            assertThat(team.queued("Run -> Hold")).isEqualTo(1);
        }
    }

    @Test
    void credentialsComeFromTheEnvironmentAndAreNeverQuoted() throws IOException {
        var offered = new CopyOnWriteArrayList<String>();
        HttpServer host = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        host.createContext("/", exchange -> {
            offered.add(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
            exchange.getResponseHeaders().add("WWW-Authenticate", "Basic realm=\"git\"");
            exchange.sendResponseHeaders(401, -1);
            exchange.close();
        });
        host.start();
        var environment = Map.of(Remote.USER, "me", Remote.TOKEN, "hunter2");
        try (Registry registry = Registry.inMemory(
                Remote.of("http://127.0.0.1:" + host.getAddress().getPort() + "/flows.git", environment))) {
            assertThatThrownBy(() -> registry.load("shop", "orders", null))
                    .hasMessageContainingAll("not authorized", Remote.TOKEN)
                    .hasMessageNotContaining("hunter2");
        } finally {
            host.stop(0);
        }
        assertThat(offered).contains("Basic " + Base64.getEncoder().encodeToString("me:hunter2".getBytes(UTF_8)));
        for (String address : List.of(
                "https://me:hunter2@git.invalid/flows.git",
                "git@git.invalid:flows.git",
                "ssh://git.invalid/flows.git")) {
            assertThatThrownBy(() -> Remote.of(address, environment))
                    .hasMessageStartingWith(
                            "The registry must be a folder, or an https:// address without credentials.");
        }
        assertThatThrownBy(() -> Remote.of("http://git.invalid/flows.git", environment))
                .hasMessageContaining("unencrypted");
    }
}
