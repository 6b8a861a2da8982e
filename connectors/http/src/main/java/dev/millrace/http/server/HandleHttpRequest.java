package dev.millrace.http.server;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Content;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Writes;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/**
 * Turns each HTTP request into a FlowFile, and leaves the caller waiting for a HandleHttpResponse. Headers become the
 * attributes {@code http.headers.NAME}, the query {@code http.query.param.NAME} and cookies {@code http.cookie.NAME.value}.
 * A multipart form gives a FlowFile for each part, of which one is to be answered.
 */
@Component(nifi = "org.apache.nifi.processors.standard.HandleHttpRequest", routes = "success: every request")
public final class HandleHttpRequest extends ListeningSource<String> {
    /** What HandleHttpResponse finds the request by. */
    @Writes
    static final String ID = "http.context.identifier";

    /** The method, such as POST. */
    @Writes
    static final String METHOD = "http.method";

    /** The path, as it was sent. */
    @Writes
    static final String URI = "http.request.uri";

    /** The URL, without the query. */
    @Writes
    static final String URL = "http.request.url";

    /** The query, decoded. */
    @Writes
    static final String QUERY = "http.query.string";

    /** The caller's address. */
    @Writes
    static final String CALLER = "http.remote.addr";

    /** The subject of the caller's certificate. */
    @Writes
    static final String SUBJECT = "http.subject.dn";

    /** The issuer of the caller's certificate. */
    @Writes
    static final String ISSUER = "http.issuer.dn";

    static final String CONTEXT_MAP = "HTTP Context Map";
    private static final String CLIENT_AUTH = "Client Authentication";

    /**
     * @param port The port to listen on; 0 for any that is free.
     * @param host The address to listen on. Without it, all of the machine's.
     * @param requests Keeps the requests until they are answered.
     * @param paths Paths that do not match this get 404.
     * @param charset The encoding of the query, unless Content-Type names one.
     * @param get Whether to take GET. A method that is not taken gets 405.
     * @param post Whether to take POST.
     * @param put Whether to take PUT.
     * @param delete Whether to take DELETE.
     * @param head Whether to take HEAD.
     * @param options Whether to take OPTIONS.
     * @param otherMethods Further methods to take, with commas between them.
     * @param threads How many requests are read at once. Those that wait for their answer take no thread.
     * @param clientAuth Whether callers must show a certificate.
     * @param parameters Fields of the query or of a form to give as {@code http.param.NAME}, with commas between them.
     */
    @NoEffect(
            value = {"Container Queue Size", "container-queue-size"},
            because = "the context map bounds the requests that wait")
    public record Settings(
            @Property(value = "Listening Port", environment = true, min = 0, max = 65535) @Default("80")
            int port,

            @Property("Hostname") @Nullable String host,
            @Property(CONTEXT_MAP) HttpContextMap requests,
            @Include ServerSettings server,
            @Property("Allowed Paths") @Nullable Pattern paths,

            @Property("Default URL Character Set") @Default("UTF-8")
            Charset charset,

            @Property("Allow GET") @Default("true") boolean get,
            @Property("Allow POST") @Default("true") boolean post,
            @Property("Allow PUT") @Default("true") boolean put,
            @Property("Allow DELETE") @Default("true") boolean delete,
            @Property("Allow HEAD") @Default("false") boolean head,
            @Property("Allow OPTIONS") @Default("false") boolean options,
            @Property("Additional HTTP Methods") @Nullable String otherMethods,

            @Property(value = "Maximum Threads", min = 8, max = 1000) @Default("200")
            int threads,

            @Property(CLIENT_AUTH) @Default("NONE") ClientAuth clientAuth,

            @Property(
                    value = "Parameters to Attributes",
                    nifi23 = "parameters-to-attributes",
                    formerly = "Parameters to Attributes List")
            @Nullable
            String parameters) {}

    public enum ClientAuth {
        /** Not asked for. */
        @Choice("No Authentication")
        NONE(Listener.ClientCertificate.IGNORED),
        /** Asked for, but a caller may do without. */
        @Choice("Want Authentication")
        WANT(Listener.ClientCertificate.WANTED),
        /** Required. */
        @Choice("Need Authentication")
        NEED(Listener.ClientCertificate.NEEDED);

        private final Listener.ClientCertificate certificate;

        ClientAuth(Listener.ClientCertificate certificate) {
            this.certificate = certificate;
        }
    }

    private final Settings settings;
    private final Set<String> methods = new TreeSet<>();
    private final Set<String> parameters;
    private final BodyReader bodies;

    public HandleHttpRequest(Settings settings) {
        this.settings = settings;
        if (settings.clientAuth() == ClientAuth.NEED && settings.server().tls() == null) {
            throw new SettingException(
                    CLIENT_AUTH,
                    "without TLS there are no certificates, so anyone could call. Set \"" + ServerSettings.SSL + "\".");
        }
        if (settings.get()) methods.add("GET");
        if (settings.post()) methods.add("POST");
        if (settings.put()) methods.add("PUT");
        if (settings.delete()) methods.add("DELETE");
        if (settings.head()) methods.add("HEAD");
        if (settings.options()) methods.add("OPTIONS");
        names(settings.otherMethods()).forEach(method -> methods.add(method.toUpperCase(Locale.ROOT)));
        parameters = names(settings.parameters());
        bodies = new BodyReader(settings.server(), null);
    }

    @Override
    Listener listener(Inbox inbox, Context context) {
        var listener = new Listener(
                settings.server(), settings.host(), settings.threads(), context, exchange -> receive(exchange, inbox));
        listener.addPort(Listener.PORT_GAUGE, settings.port(), settings.clientAuth().certificate);
        return listener;
    }

    private void receive(Exchange exchange, Inbox inbox) throws IOException {
        if (!methods.contains(exchange.method().toUpperCase(Locale.ROOT))) {
            exchange.with("Allow", String.join(", ", methods));
            throw new Refusal(HttpStatus.METHOD_NOT_ALLOWED_405, "Use one of " + methods + ".");
        }
        if (settings.paths() != null
                && !settings.paths().matcher(exchange.path()).matches()) {
            throw Refusal.noSuchPath();
        }
        inbox.offer(inbox.read(spool -> {
            Content body = bodies.read(exchange, false, spool);
            boolean isForm = BodyReader.isForm(exchange);
            List<Part> parts = isForm ? bodies.formParts(exchange, body, spool) : List.of(Part.of(body));
            Map<String, String> attributes = RequestAttributes.of(exchange, parts, settings.charset(), parameters);
            attributes.put(ID, UUID.randomUUID().toString());
            return new Delivery(exchange, spool, parts, attributes, exchange.url(), !isForm);
        }));
    }

    @Override
    String take(Delivery delivery, Output out) throws IOException {
        String id = requireNonNull(delivery.attributes().get(ID));
        List<FlowFile> files = delivery.create(out);
        if (!settings.requests().put(id, delivery.exchange())) throw Refusal.busy();
        delivery.send(files, out);
        return id;
    }

    @Override
    void rollBack(List<String> ids) {
        for (String id : ids) {
            Exchange unanswered = settings.requests().take(id);
            if (unanswered != null) unanswered.refuse(Refusal.rolledBack());
        }
    }

    private static Set<String> names(@Nullable String list) {
        if (list == null) return Set.of();
        return Stream.of(list.split(","))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .collect(Collectors.toSet());
    }
}
