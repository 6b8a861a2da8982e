package dev.millrace.records.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.Context;
import dev.millrace.api.SslContextService;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.SchemaId;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds Avro schemas in a registry with Confluent's REST API: by id, or by name, which there is called a subject. While the
 * registry is away, data that needs a schema not yet cached waits; it does not go to failure.
 */
@Component(
        nifi = "org.apache.nifi.confluent.schemaregistry.ConfluentSchemaRegistry",
        bundle = "nifi-confluent-platform-nar")
public final class ConfluentSchemaRegistry implements OpenRegistry {
    private static final String URLS = "Schema Registry URLs";
    static final String AUTHENTICATION = "Authentication Type";
    private static final Pattern HEADER = Pattern.compile("request\\.header\\.([-\\w!#$%&'*+.^`|~]+)");

    /**
     * @param urls The addresses of the registry, separated by commas. When one does not answer, the next is tried.
     * @param tls Holds the certificates for https addresses. If left out, those that come with Java are trusted.
     * @param timeout How long to wait for a connection, and for an answer.
     * @param cacheSize How many schemas are remembered.
     * @param cacheLife How long a schema is remembered, and so how soon a subject's new version is noticed.
     * @param authentication How to sign in.
     * @param user The user's name, or an API key.
     * @param password The user's password, or the API key's secret.
     * @param headers A property named request.header.NAME is sent as the header NAME with every request.
     */
    public record Settings(
            @Property(value = URLS, nifi23 = "url", environment = true) @Default("http://localhost:8081")
            RegistryUrls urls,

            @Property(value = "SSL Context Service", nifi23 = "ssl-context") @Nullable
            SslContextService tls,

            @Property(value = "Communications Timeout", nifi23 = "timeout") @Default("30 secs")
            Duration timeout,

            @Property(value = "Cache Size", nifi23 = "cache-size", min = 0) @Default("1000")
            int cacheSize,

            @Property(value = "Cache Expiration", nifi23 = "cache-expiration") @Default("1 hour")
            Duration cacheLife,

            @Property(value = AUTHENTICATION, nifi23 = "authentication-type") @Default("NONE")
            Authentication authentication,

            @Property(value = "Username", nifi23 = "username")
            @When(property = AUTHENTICATION, is = "BASIC", required = true)
            @Nullable
            String user,

            @Property(value = "Password", nifi23 = "password")
            @When(property = AUTHENTICATION, is = "BASIC", required = true)
            @Nullable
            Secret password,

            @Dynamic SequencedMap<String, String> headers) {}

    public enum Authentication {
        /** With a name and a password. */
        @Choice("BASIC")
        BASIC,
        /** Not at all, or by a certificate or a header. */
        @Choice("NONE")
        NONE
    }

    private record Registration(String subject, String text) {}

    private final Answers<SchemaId, Schema> schemas;
    private final Answers<Registration, Integer> registrations;
    private volatile Clock clock = Clock.systemUTC();

    public ConfluentSchemaRegistry(Settings settings) {
        for (String url : settings.urls().all()) {
            if (settings.tls() != null && !url.startsWith("https:"))
                throw new SettingException(
                        URLS,
                        url
                                + " would not use the \"SSL Context Service\". Start it with https, or remove the service.");
        }
        var subjects = new Subjects(
                new RegistryClient(settings.urls().all(), headers(settings), settings.tls(), settings.timeout()));
        schemas = new Answers<>(
                subjects::find,
                id -> id.number() != null || id.version() != null,
                settings.cacheSize(),
                settings.cacheLife());
        registrations = new Answers<>(
                asked -> subjects.register(asked.subject(), asked.text()),
                asked -> true,
                settings.cacheSize(),
                settings.cacheLife());
    }

    @Override
    public void start(Context context) {
        clock = context.clock();
    }

    @Override
    public Schema find(SchemaId id) {
        return schemas.get(id, clock);
    }

    @Override
    public int register(String subject, String avroText) {
        return registrations.get(new Registration(subject, avroText), clock);
    }

    private static Map<String, String> headers(Settings settings) {
        var headers = new LinkedHashMap<String, String>();
        settings.headers().forEach((property, value) -> {
            Matcher name = HEADER.matcher(property);
            if (!name.matches())
                throw new SettingException(
                        property, "there is no such property. To send a header, name it request.header.NAME.");
            if (value.chars().anyMatch(Character::isISOControl))
                throw new SettingException(
                        property, "a header cannot hold a line break or another control character. Remove it.");
            headers.put(name.group(1), value);
        });
        if (settings.authentication() == Authentication.BASIC) {
            if (requireNonNull(settings.user()).contains(":"))
                throw new SettingException("Username", "it cannot hold a colon.");
            String pair =
                    settings.user() + ":" + requireNonNull(settings.password()).reveal();
            headers.put("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)));
        }
        return headers;
    }
}
