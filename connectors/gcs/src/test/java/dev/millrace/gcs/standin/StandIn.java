package dev.millrace.gcs.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.millrace.rig.FreePorts;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for Cloud Storage on loopback: as much of the JSON API as the steps use, after Google's reference. It keeps
 * its objects and upload sessions while it is stopped. It also serves as a proxy in front of itself.
 */
public final class StandIn implements AutoCloseable {
    private static final Pattern PATH = Pattern.compile("(/upload|/download)?/storage/v1/b/([^/]+)/o(?:/([^/]+))?");

    static {
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final Path folder;
    private final int port = FreePorts.next();
    private final Map<String, Bucket> buckets = new ConcurrentHashMap<>();
    private final Tokens tokens = new Tokens();
    private final ObjectsApi objects = new ObjectsApi(this::meetTrouble);
    private final UploadsApi uploads = new UploadsApi(this::meetTrouble);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private volatile Trouble trouble = Trouble.NONE;
    private volatile String lastCaller = "";
    private @Nullable HttpServer server;

    public StandIn(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
        start();
    }

    public synchronized void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        server.setExecutor(threads);
        server.createContext("/", this::serve);
        server.start();
    }

    /** Cuts all connections. */
    public synchronized void stop() {
        if (server != null) server.stop(0);
        server = null;
    }

    public int port() {
        return port;
    }

    public String url() {
        return "http://127.0.0.1:" + port;
    }

    /** The key file of a service account that gets its tokens here. */
    public String key() {
        return tokens.key(url() + "/token");
    }

    public void revokeKey() {
        tokens.revokeKey();
    }

    public void forgetTokens() {
        tokens.forget();
    }

    /** Whose token came with the last request. */
    public String lastCaller() {
        return lastCaller;
    }

    /** Makes it, if need be. */
    public Bucket bucket(String name) {
        return buckets.computeIfAbsent(name, missing -> new Bucket(name, folder));
    }

    public long unfinishedUploads() {
        return uploads.unfinished();
    }

    public void cause(Trouble next) {
        trouble = next;
    }

    private void meetTrouble(Trouble.Moment moment, long offset, Call call) throws IOException {
        trouble.at(moment, offset, call);
    }

    /** The server closes the connection of an exchange that throws. */
    private void serve(HttpExchange exchange) throws IOException {
        var call = new Call(exchange);
        try {
            route(call);
        } catch (Refusal refusal) {
            exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
            call.answer(refusal.status, refusal.body());
        }
        exchange.close();
    }

    private void route(Call call) throws IOException {
        String method = call.exchange().getRequestMethod();
        String path = call.exchange().getRequestURI().getRawPath();
        if (path.equals("/token")) tokens.issue(call);
        else if (call.parameter("upload_id").isEmpty()) signedIn(method, path, call);
        else if (method.equals("DELETE")) uploads.cancel(call);
        else uploads.resume(call);
    }

    private void signedIn(String method, String path, Call call) throws IOException {
        lastCaller = tokens.holder(call);
        Matcher parts = PATH.matcher(path);
        Bucket bucket = parts.matches() ? buckets.get(parts.group(2)) : null;
        if (bucket == null) throw new Refusal(404, "notFound", "The specified bucket does not exist.");
        if (parts.group(3) == null) {
            if (method.equals("POST")) uploads.insert(bucket, call);
            else objects.list(bucket, call);
            return;
        }
        String key = URLDecoder.decode(parts.group(3).replace("+", "%2B"), UTF_8);
        if (method.equals("DELETE")) objects.delete(bucket, key, call);
        else objects.get(bucket, key, call);
    }

    @Override
    public void close() {
        stop();
        threads.shutdownNow();
    }
}
