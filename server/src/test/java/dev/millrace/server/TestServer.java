package dev.millrace.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.engine.Bulletin;
import dev.millrace.engine.EngineOptions;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.server.http.Operation;
import dev.millrace.server.http.Role;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;

/** A real server on a folder and a free port of this machine, called over HTTP. */
public final class TestServer implements AutoCloseable {
    private static final Catalog CATALOG = Catalog.load(TestServer.class.getClassLoader());

    private final ServerOptions options;
    private final List<String> log;
    private final Server server;
    private final Contact contact;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Map<Role, Client> clients = new ConcurrentHashMap<>();

    private TestServer(ServerOptions options, List<String> log) throws IOException {
        this.options = options;
        this.log = log;
        this.server = new Server(options);
        this.contact = Contact.find(data()).orElseThrow();
    }

    /** With an empty flow, and its data in {@code folder/data}. */
    public static TestServer start(Path folder) throws IOException {
        return start(folder, options -> options);
    }

    /** With this flow, saved as {@code folder/flow.yaml}. */
    public static TestServer start(Path folder, String yaml) throws IOException {
        Path file = Files.writeString(folder.resolve("flow.yaml"), yaml);
        return start(folder, options -> options.withFlow(file, Map.of()));
    }

    /** @param components classes of the test that the flow may name */
    public static TestServer start(Path folder, UnaryOperator<ServerOptions> change, Class<?>... components)
            throws IOException {
        List<String> log = new CopyOnWriteArrayList<>();
        var listener = new EngineOptions.Listener() {
            @Override
            public void bulletin(Bulletin bulletin) {
                log.add(bulletin.toString());
            }

            @Override
            public void log(Bulletin line) {
                log.add(line.toString());
            }
        };
        EngineOptions engine = EngineOptions.of(folder.resolve("data"), listener);
        return new TestServer(
                change.apply(ServerOptions.of(engine, CATALOG.with(components), Network.loopback(0))
                        .withHashRounds(10)),
                log);
    }

    /** Stops this server, and starts another like it on the same folder. */
    public TestServer restart() throws IOException {
        close();
        return new TestServer(options, log);
    }

    /** An id as a part of a path. */
    public static String encode(String id) {
        return URLEncoder.encode(id, UTF_8).replace("+", "%20");
    }

    /** Calls as the user who is named after this role: viewer, operator or editor. */
    public Client as(Role role) {
        return clients.computeIfAbsent(role, unused -> {
            var account = Map.of("name", role.toString(), "role", role, "password", password(role));
            // After a restart the user is there already.
            admin().post("/api/users", account);
            return signIn(role.toString(), password(role));
        });
    }

    public static String password(Role role) {
        return "the password of the " + role;
    }

    public Client admin() {
        return anonymous().withToken(contact.token());
    }

    public Client anonymous() {
        return new Client(http, contact.url(), Map.of(), log);
    }

    /** Calls with the cookie that a browser would get. */
    public Client signIn(String user, String password) {
        Answer answer = anonymous()
                .post("/api/session", Map.of("user", user, "password", password))
                .succeeded();
        return anonymous().with("Cookie", answer.header("Set-Cookie").split(";")[0]);
    }

    public Server server() {
        return server;
    }

    public List<Operation> routes() {
        return server.routes();
    }

    public URI url() {
        return contact.url();
    }

    public Path data() {
        return options.engine().dataFolder();
    }

    /** All that the server would have printed. */
    public List<String> log() {
        return log;
    }

    @Override
    public void close() {
        http.shutdownNow();
        server.close();
    }
}
