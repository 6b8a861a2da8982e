package dev.millrace.http.client;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.AccessTokenProvider;
import dev.millrace.api.AttributeNames;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.MisconfiguredException;
import dev.millrace.api.OutageException;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.api.Source;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Unsupported;
import dev.millrace.api.setting.Writes;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.CookieManager;
import java.net.CookiePolicy;
import java.net.HttpURLConnection;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import okhttp3.Cache;
import okhttp3.ConnectionPool;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import okhttp3.java.net.cookiejar.JavaNetCookieJar;
import org.jspecify.annotations.Nullable;

/**
 * Sends an HTTP request for each FlowFile, or on its schedule if no connection leads to it. The response becomes a
 * FlowFile with its headers as attributes. Bodies of any size are streamed, both ways.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.InvokeHTTP",
        routes = {
            "Original: the request, if the status is 2xx",
            "Response: the response, if the status is 2xx or Response Generation Required is set",
            "Retry: the request, penalized, if the status is 5xx",
            "No Retry: the request, for any other status",
            "Failure: the request, penalized, if it could not be sent or no whole response came"
        })
public final class InvokeHTTP implements Processor, Source<Boolean> {
    /** The response's status, such as 200. */
    @Writes
    static final String STATUS_CODE = "invokehttp.status.code";

    /** The words after the status. */
    @Writes
    static final String STATUS_MESSAGE = "invokehttp.status.message";

    /** On the request, the start of the body if the status is not 2xx. */
    @Writes
    static final String RESPONSE_BODY = "invokehttp.response.body";

    /** The URL that was called, without a user name or password. */
    @Writes
    static final String REQUEST_URL = "invokehttp.request.url";

    /** The milliseconds until the response began. */
    @Writes
    static final String DURATION = "invokehttp.request.duration";

    /** The URL that answered, after any redirects. */
    @Writes
    static final String RESPONSE_URL = "invokehttp.response.url";

    /** A uuid that a request and its response share. */
    @Writes
    static final String TRANSACTION_ID = "invokehttp.tx.id";

    /** The subject of the server's certificate. */
    @Writes
    static final String REMOTE_DN = "invokehttp.remote.dn";

    /** On failure, the Java class of the cause. */
    @Writes
    static final String EXCEPTION_CLASS = "invokehttp.java.exception.class";

    /** On failure, the message of the cause. */
    @Writes
    static final String EXCEPTION_MESSAGE = "invokehttp.java.exception.message";

    private static final AttributeNames STATUS =
            AttributeNames.of(STATUS_CODE, STATUS_MESSAGE, REQUEST_URL, DURATION, RESPONSE_URL, TRANSACTION_ID);
    private static final Route ORIGINAL = new Route("Original");
    private static final Route RESPONSE = new Route("Response");
    private static final Route RETRY = new Route("Retry");
    private static final Route NO_RETRY = new Route("No Retry");
    private static final Route FAILURE = new Route("Failure");

    private static final long BATCH_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
    private static final int MAX_BATCH = 64;

    @Unsupported(
            value = "Trusted Hostname",
            advice = "Host names are always verified: give the server a certificate that names it.")
    public record Settings(
            @Include RequestSettings request,
            @Include ConnectionSettings connection,
            @Include ResponseSettings response) {}

    private record Started(
            Context context, WebClient client, @Nullable Cache cache) {}

    private final ConnectionSettings connection;
    private final ResponseSettings responses;
    private final RequestMaker requests;
    private @Nullable Started started;
    private volatile int batchLimit = 1;
    private boolean hasFired;

    public InvokeHTTP(Settings settings) {
        connection = settings.connection();
        responses = settings.response();
        requests = new RequestMaker(settings.request());
    }

    @Override
    public Set<Route> routes() {
        return Set.of(ORIGINAL, RESPONSE, RETRY, NO_RETRY, FAILURE);
    }

    @Override
    public Purity purity() {
        return Purity.EFFECT;
    }

    /** About a fifth of a second's calls: a slow server holds back no answers, and a crash repeats little. */
    @Override
    public int batchLimit() {
        return batchLimit;
    }

    @Override
    public void start(Context context) throws IOException {
        OkHttpClient.Builder builder = WebClient.builder(
                        connection.connectTimeout(),
                        connection.readTimeout(),
                        connection.writeTimeout(),
                        !connection.http2Disabled())
                .connectionPool(new ConnectionPool(
                        connection.idleConnections(), connection.idleTimeout().toNanos(), TimeUnit.NANOSECONDS))
                .followRedirects(responses.followsRedirects());
        if (responses.cookies() == ResponseSettings.Cookies.ACCEPT_ALL) {
            builder.cookieJar(new JavaNetCookieJar(new CookieManager(null, CookiePolicy.ACCEPT_ALL)));
        }
        Cache cache = responses.cached()
                ? new Cache(
                        Files.createTempDirectory("millrace-http-cache").toFile(),
                        responses.cacheSize().bytes())
                : null;
        Login login = Login.of(connection.user(), connection.password(), connection.digest());
        started = new Started(
                context, new WebClient(builder.cache(cache), connection.tls(), connection.proxy(), login), cache);
    }

    @Override
    public void close() throws IOException {
        if (started == null) return;
        started.client().close();
        Cache cache = started.cache();
        if (cache == null) return;
        cache.delete();
        Files.deleteIfExists(cache.directory().toPath());
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        long began = System.nanoTime();
        boolean givesUp = false;
        for (FlowFile file : batch) {
            if (Thread.currentThread().isInterrupted()) throw new InterruptedIOException();
            // A server that has stopped answering would otherwise hold the batch for one time-out after another.
            if (givesUp) out.keep(file, Duration.ZERO);
            else givesUp = !callOrFail(file, out) && System.nanoTime() - began > 10 * BATCH_NANOS;
        }
        long nanosEach = Math.max(1, (System.nanoTime() - began) / Math.max(1, batch.size()));
        batchLimit = givesUp ? 1 : Math.clamp(BATCH_NANOS / nanosEach, 1, Math.min(MAX_BATCH, 4 * batchLimit));
    }

    @Override
    public @Nullable Boolean poll(Output out) {
        if (hasFired && requireNonNull(started).context().runsUntilIdle()) return null;
        FlowFile trigger = out.create(Bytes.EMPTY);
        String method = requests.method(trigger);
        if (RequestMaker.sendsBody(method)) {
            throw new MisconfiguredException(
                    method
                            + " sends a FlowFile, and no connection brings one. Put a GenerateFlowFile before this step.",
                    null);
        }
        if (responses.bodyAttribute() != null) callOrFail(trigger, out);
        else call(trigger, false, out);
        hasFired = true;
        return true;
    }

    private boolean callOrFail(FlowFile file, Output out) {
        try {
            return call(file, true, out);
        } catch (BadDataException | IllegalArgumentException e) {
            // NiFi has the second kind for all that cannot be made into a request, and flows route on the name.
            fail(file, new IllegalArgumentException(e.getMessage()), String.valueOf(e.getMessage()), out);
            return false;
        }
    }

    private static void fail(FlowFile file, Throwable cause, String reason, Output out) {
        FlowFile marked =
                file.with(EXCEPTION_CLASS, cause.getClass().getName()).with(EXCEPTION_MESSAGE, cause.getMessage());
        out.failPenalized(FAILURE, marked, reason);
    }

    /**
     * @param isRequest false if the FlowFile only stands for a firing of the schedule, and goes nowhere
     * @return whether a whole response came
     */
    private boolean call(FlowFile file, boolean isRequest, Output out) {
        Started running = requireNonNull(started);
        String url = requests.url(file);
        Request request = requests.make(file, url, running.context().clock().instant());
        AccessTokenProvider tokens = connection.tokens();
        FlowFile known = file;
        try {
            AccessTokenProvider.Token token = tokens == null ? null : tokens.token();
            long began = System.nanoTime();
            try (Response response = running.client().call(request, token)) {
                long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began);
                if (tokens != null
                        && token != null
                        && response.code() == HttpURLConnection.HTTP_UNAUTHORIZED
                        && connection.renewal() == ConnectionSettings.Renewal.ON_REFUSAL) {
                    tokens.discard(token);
                }
                known = file.with(
                        STATUS,
                        response.code(),
                        response.message(),
                        Urls.withoutLogin(url),
                        millis,
                        Urls.withoutLogin(response.request().url().toString()),
                        UUID.randomUUID());
                route(known, isRequest, request, response, out);
                return true;
            }
        } catch (IOException e) {
            String reason = requireNonNull(new CallException(request, e).getMessage());
            if (!isRequest) throw new OutageException(reason);
            fail(known, e, reason, out);
            return false;
        }
    }

    /** Sends nothing until all is read, so that a response that breaks off leaves only a failure. */
    private void route(FlowFile file, boolean isRequest, Request request, Response response, Output out)
            throws IOException {
        var reply = new Reply(response, responses);
        boolean makesFile = responses.always() || (response.isSuccessful() && responses.bodyAttribute() == null);
        FlowFile answer = makesFile ? reply.fill(isRequest ? file.child(Bytes.EMPTY) : file, out) : null;
        String address = Urls.address(request.url());
        if (isRequest) {
            FlowFile annotated = reply.annotate(file);
            if (request.body() != null) out.delivered(annotated, address);
            sendRequest(annotated, response, out);
        } else if (!response.isSuccessful()) {
            requireNonNull(started)
                    .context()
                    .report(Severity.WARN, address + " answered with the status " + response.code() + ".");
            out.backOff();
        }
        if (answer == null) return;
        out.received(answer, address);
        out.send(RESPONSE, answer);
    }

    private void sendRequest(FlowFile file, Response response, Output out) {
        if (response.isSuccessful()) out.send(ORIGINAL, file);
        else if (response.code() / 100 == 5) out.sendPenalized(RETRY, file);
        else if (responses.penalizesRefusals()) out.sendPenalized(NO_RETRY, file);
        else out.send(NO_RETRY, file);
    }
}
