package dev.millrace.http.client;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.AccessTokenProvider;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.api.ProxyService;
import dev.millrace.api.SslContextService;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.LookupService;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Values;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.When;
import dev.millrace.http.HeaderText;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/**
 * Looks up a record by calling a URL, in which the keys that the step names are variables. The keys
 * {@code request.method}, {@code request.body} and {@code mime.type} make it a call other than GET.
 */
@Component(nifi = "org.apache.nifi.lookup.RestLookupService", bundle = "nifi-lookup-services-nar")
public final class RestLookupService implements LookupService {
    private static final String URL = "URL";
    static final String SIGN_IN = "Authentication Strategy";
    private static final Set<String> METHODS = Set.of("GET", "POST", "PUT", "DELETE");
    private static final int MAX_RESPONSE = 16 << 20;

    /**
     * @param url Where to look, such as {@code https://example.com/customers/${id}}.
     * @param reader Reads the response, whose first record is the result.
     * @param path Selects the result within that record.
     * @param handling What to do if the status is not 2xx.
     * @param tls The certificates to trust, and the key to show.
     * @param signIn How to sign in. A user name is used unless this is OAuth2.
     * @param tokens Gives the bearer token to send.
     * @param proxy The proxy to connect through.
     * @param user The user name for Basic or Digest authentication.
     * @param password That user's password.
     * @param digest Whether to use Digest authentication in place of Basic.
     * @param connectTimeout How long to wait for a connection.
     * @param readTimeout How long the server may be silent.
     * @param headers Each is a header to send.
     */
    public record Settings(
            @Property(value = URL, nifi23 = "rest-lookup-url")
            Expression<String> url,

            @Property(value = "Record Reader", nifi23 = "rest-lookup-record-reader")
            RecordReader reader,

            @Property(value = "Record Path", nifi23 = "rest-lookup-record-path", environment = true) @Nullable
            RecordPath path,

            @Property(value = "Response Handling Strategy", nifi23 = "rest-lookup-response-handling-strategy")
            @Default("RETURNED")
            Handling handling,

            @Property(value = WebClient.SSL, nifi23 = "rest-lookup-ssl-context-service") @Nullable
            SslContextService tls,

            @Property(value = SIGN_IN, nifi23 = "rest-lookup-authentication-strategy") @Default("NONE")
            SignIn signIn,

            @Property(value = "OAuth2 Access Token Provider", nifi23 = "rest-lookup-oauth2-access-token-provider")
            @When(property = SIGN_IN, is = "OAUTH2", required = true)
            @Nullable
            AccessTokenProvider tokens,

            @Property(value = WebClient.PROXY, nifi23 = WebClient.PROXY_23) @Nullable
            ProxyService proxy,

            @Property(
                    value = "Basic Authentication Username",
                    nifi23 = "rest-lookup-basic-auth-username",
                    environment = true)
            @When(
                    property = SIGN_IN,
                    is = {"NONE", "BASIC"})
            @Nullable
            String user,

            @Property(
                    value = "Basic Authentication Password",
                    nifi23 = "rest-lookup-basic-auth-password",
                    environment = true)
            @When(
                    property = SIGN_IN,
                    is = {"NONE", "BASIC"})
            @Nullable
            Secret password,

            @Property(value = "Use Digest Authentication", nifi23 = "rest-lookup-digest-auth") @Default("false")
            boolean digest,

            @Property(value = "Connection Timeout", nifi23 = "rest-lookup-connection-timeout") @Default("5 secs")
            Duration connectTimeout,

            @Property(value = "Read Timeout", nifi23 = "rest-lookup-read-timeout") @Default("15 secs")
            Duration readTimeout,

            @Dynamic SequencedMap<String, Expression<String>> headers) {}

    public enum Handling {
        /** Reads the body like any other. */
        @Choice(value = "RETURNED", label = "Returned")
        RETURNED,
        /** Fails the FlowFile. */
        @Choice(value = "EVALUATED", label = "Evaluated")
        EVALUATED
    }

    public enum SignIn {
        /** None. */
        @Choice(value = "NONE", label = "None")
        NONE,
        /** A user name and password. */
        @Choice(value = "BASIC", label = "Basic")
        BASIC,
        /** A bearer token. */
        @Choice(value = "OAUTH2", label = "OAuth2")
        OAUTH2
    }

    private final Settings settings;
    private final UrlTemplate url;
    private @Nullable WebClient client;

    public RestLookupService(Settings settings) {
        this.settings = settings;
        this.url = new UrlTemplate(settings.url());
        settings.url().constant().ifPresent(text -> Urls.ofSetting(URL, text));
        settings.headers().keySet().forEach(HeaderText::checkProperty);
        WebClient.checkProxy(settings.proxy());
    }

    @Override
    public void start(Context context) {
        var builder =
                WebClient.builder(settings.connectTimeout(), settings.readTimeout(), settings.readTimeout(), true);
        client = new WebClient(
                builder,
                settings.tls(),
                settings.proxy(),
                Login.of(settings.user(), settings.password(), settings.digest()));
    }

    @Override
    public void close() {
        if (client != null) client.close();
    }

    @Override
    public List<String> keyNames() {
        return List.of("key");
    }

    @Override
    public @Nullable Object[] lookUp(List<Object> keys, FlowFile attributes) {
        return lookUp(keyNames(), keys, attributes);
    }

    @Override
    public LookupService withKeyNames(List<String> names) {
        return new LookupService() {
            @Override
            public List<String> keyNames() {
                return names;
            }

            @Override
            public @Nullable Object[] lookUp(List<Object> keys, FlowFile attributes) {
                return RestLookupService.this.lookUp(names, keys, attributes);
            }
        };
    }

    private @Nullable Object[] lookUp(List<String> names, List<Object> keys, FlowFile file) {
        var results = new @Nullable Object[keys.size()];
        var fetched = new HashMap<Map<String, String>, Optional<DataRecord>>();
        for (int i = 0; i < results.length; i++) {
            List<?> parts = names.size() == 1 ? List.of(keys.get(i)) : (List<?>) keys.get(i);
            var key = new HashMap<String, String>();
            for (int part = 0; part < names.size(); part++) key.put(names.get(part), Values.text(parts.get(part)));
            Request request = request(key, file);
            Optional<DataRecord> result = request.method().equals("GET")
                    ? fetched.computeIfAbsent(key, first -> fetch(request, file))
                    : fetch(request, file);
            results[i] = result.orElse(null);
        }
        return results;
    }

    private Request request(Map<String, String> key, FlowFile file) {
        String method = key.getOrDefault("request.method", "GET").strip().toUpperCase(Locale.ROOT);
        if (!METHODS.contains(method)) {
            throw new BadDataException(
                    "The key request.method is \"" + method + "\". It must be GET, POST, PUT or DELETE.");
        }
        var request = new Request.Builder().url(url.evaluate(file, key)).header("User-Agent", "Millrace");
        settings.headers().forEach((name, expression) -> {
            String value = expression.evaluate(file).strip();
            HeaderText.checkAscii(name, value);
            request.header(name, value);
        });
        return request.method(method, body(method, key)).build();
    }

    private static @Nullable RequestBody body(String method, Map<String, String> key) {
        String body = key.getOrDefault("request.body", "");
        if (method.equals("GET") || (method.equals("DELETE") && body.isBlank())) return null;
        String type = key.get(FlowFile.MIME_TYPE);
        if (body.isBlank() || type == null) {
            throw new BadDataException(
                    "A lookup with " + method + " needs the keys request.body and mime.type. Add them to the step.");
        }
        return RequestBody.create(body, Bodies.type(type));
    }

    private Optional<DataRecord> fetch(Request request, FlowFile file) {
        AccessTokenProvider tokens = settings.tokens();
        try (Response response = requireNonNull(client).call(request, tokens == null ? null : tokens.token())) {
            try {
                return read(response, file);
            } catch (BadDataException e) {
                throw new BadDataException(Urls.address(request.url()) + " answered with the status " + response.code()
                        + ". " + e.getMessage());
            }
        } catch (IOException e) {
            throw new OutageException(requireNonNull(new CallException(request, e).getMessage()));
        }
    }

    private Optional<DataRecord> read(Response response, FlowFile file) throws IOException {
        if (!response.isSuccessful() && settings.handling() == Handling.EVALUATED) {
            throw new BadDataException("Check the key and the service's settings.");
        }
        byte[] body = response.body().byteStream().readNBytes(MAX_RESPONSE + 1);
        if (body.length > MAX_RESPONSE) {
            throw new BadDataException(
                    "The body has more than " + new DataSize(MAX_RESPONSE) + ". Fetch it with InvokeHTTP.");
        }
        if (body.length == 0) return Optional.empty();
        try (RecordStream records = settings.reader().read(file.withContent(Content.of(body)))) {
            return Optional.ofNullable(records.next()).flatMap(this::select);
        }
    }

    /** A value that is not a record becomes the one field of a record. */
    private Optional<DataRecord> select(DataRecord whole) {
        if (settings.path() == null) return Optional.of(whole);
        return settings.path().select(whole).stream()
                .filter(match -> match.value() != null)
                .findFirst()
                .map(match -> match.value() instanceof DataRecord part
                        ? part
                        : DataRecord.of(new Schema(List.of(match.field())), match.value()));
    }
}
