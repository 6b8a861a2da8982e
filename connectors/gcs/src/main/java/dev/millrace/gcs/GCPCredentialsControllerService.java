package dev.millrace.gcs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.auth.http.HttpTransportFactory;
import com.google.auth.oauth2.ComputeEngineCredentials;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.auth.oauth2.IdentityPoolCredentials;
import com.google.auth.oauth2.ServiceAccountCredentials;
import dev.millrace.api.AccessTokenProvider;
import dev.millrace.api.ProxyService;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Property.Since;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Signs in to Google Cloud: with a service account's key, with a token of another identity provider, or as the machine.
 * With no settings it uses Google's Application Default Credentials.
 */
@Component(
        nifi = "org.apache.nifi.processors.gcp.credentials.service.GCPCredentialsControllerService",
        bundle = GcsClient.BUNDLE)
public final class GCPCredentialsControllerService implements GcpCredentials {
    private static final String STRATEGY = "Authentication Strategy";
    private static final String KEY_FILE = "Service Account JSON File";
    private static final String KEY = "Service Account JSON";
    private static final String EXCHANGE = "STS Token Endpoint";
    static final String DELEGATION = "Delegation Strategy";

    /**
     * @param strategy Where the credentials come from. If it is not set, that follows from the other properties.
     * @param keyFile The key file of a service account, as Google Cloud gave it.
     * @param key The text of such a key file.
     * @param audience The full resource name of the workload identity provider.
     * @param scopes What the exchanged token may do, with spaces or commas between.
     * @param exchange Where the subject token is exchanged for one of Google's.
     * @param subjectTokens Gives the token that is exchanged.
     * @param subjectTokenType What kind of token that is.
     * @param proxy The proxy through which tokens are asked for.
     * @param delegation Whose permissions a service account uses.
     * @param delegate The mail address of the user for whom it acts.
     * @param useDefault The older way to choose Application Default Credentials.
     * @param useMachine The older way to choose Compute Engine Credentials.
     */
    public record Settings(
            @Property(value = STRATEGY, since = Since.LATER_NIFI) @Nullable
            Strategy strategy,

            @Property(value = KEY_FILE, nifi23 = "service-account-json-file") @Nullable
            Path keyFile,

            @Property(value = KEY, nifi23 = "service-account-json", environment = true) @Nullable
            Secret key,

            @Property(value = "Audience", since = Since.LATER_NIFI)
            @When(property = STRATEGY, is = "FEDERATION", required = true)
            @Nullable
            String audience,

            @Property(value = "Scope", since = Since.LATER_NIFI)
            @When(property = STRATEGY, is = "FEDERATION")
            @Default("https://www.googleapis.com/auth/cloud-platform")
            String scopes,

            @Property(value = EXCHANGE, since = Since.LATER_NIFI)
            @When(property = STRATEGY, is = "FEDERATION")
            @Default("https://sts.googleapis.com/v1/token")
            Endpoint exchange,

            @Property(value = "Subject Token Provider", since = Since.LATER_NIFI)
            @When(property = STRATEGY, is = "FEDERATION", required = true)
            @Nullable
            AccessTokenProvider subjectTokens,

            @Property(value = "Subject Token Type", since = Since.LATER_NIFI)
            @When(property = STRATEGY, is = "FEDERATION")
            @Default("JWT")
            TokenType subjectTokenType,

            @Property(value = Transport.PROXY, nifi23 = Transport.PROXY_23) @Nullable
            ProxyService proxy,

            @Property(DELEGATION) @Default("ITS_OWN") Delegation delegation,

            @Property(value = "Delegation User", environment = true)
            @When(property = DELEGATION, is = "A_USERS", required = true)
            @Nullable
            String delegate,

            @Property(value = "Use Application Default Credentials", nifi23 = "application-default-credentials")
            @Default("false")
            boolean useDefault,

            @Property(value = "Use Compute Engine Credentials", nifi23 = "compute-engine-credentials") @Default("false")
            boolean useMachine) {}

    public enum Strategy {
        /** The file that GOOGLE_APPLICATION_CREDENTIALS names, else gcloud's sign-in, else the machine's account. */
        @Choice("Application Default Credentials")
        DEFAULT,
        /** A key in a file. */
        @Choice("Service Account Credentials (Json File)")
        KEY_FILE,
        /** A key in a property. */
        @Choice("Service Account Credentials (Json Value)")
        KEY,
        /** A token of another identity provider, exchanged for one of Google's. */
        @Choice("Workload Identity Federation")
        FEDERATION,
        /** The service account of the machine or pod, from its metadata server. */
        @Choice("Compute Engine Credentials")
        MACHINE
    }

    public enum TokenType {
        /** A JSON Web Token. */
        @Choice("urn:ietf:params:oauth:token-type:jwt")
        JWT,
        /** An OpenID Connect ID token. */
        @Choice("urn:ietf:params:oauth:token-type:id_token")
        ID_TOKEN,
        /** An OAuth 2 access token. */
        @Choice("urn:ietf:params:oauth:token-type:access_token")
        ACCESS_TOKEN;

        String urn() {
            return "urn:ietf:params:oauth:token-type:" + name().toLowerCase(Locale.ROOT);
        }
    }

    public enum Delegation {
        /** Its own. */
        @Choice("Service Account")
        ITS_OWN,
        /** Those of a user, by domain-wide delegation. */
        @Choice("Delegated Account")
        A_USERS
    }

    private final Settings settings;
    private final Strategy strategy;
    private final HttpTransportFactory transport;
    private @Nullable GoogleCredentials credentials;

    public GCPCredentialsControllerService(Settings settings) {
        this.settings = settings;
        strategy = settings.strategy() == null ? implied(settings) : settings.strategy();
        transport = new Transport(settings.proxy());
        if (strategy == Strategy.KEY_FILE && settings.keyFile() == null)
            throw new SettingException(KEY_FILE, "this strategy needs it. Give the path of the key file.");
        if (strategy == Strategy.KEY && settings.key() == null)
            throw new SettingException(KEY, "this strategy needs it. Give the text of the key file.");
        if (!settings.exchange().url().startsWith("https:"))
            throw new SettingException(EXCHANGE, "tokens are only exchanged over TLS. Start it with https://.");
    }

    private static Strategy implied(Settings settings) {
        var implied = new ArrayList<Strategy>();
        if (settings.useDefault()) implied.add(Strategy.DEFAULT);
        if (settings.keyFile() != null) implied.add(Strategy.KEY_FILE);
        if (settings.key() != null) implied.add(Strategy.KEY);
        if (settings.useMachine()) implied.add(Strategy.MACHINE);
        if (implied.size() > 1)
            throw new SettingException(
                    STRATEGY, "more than one kind of credentials is set. Choose one here, or remove the others.");
        return implied.isEmpty() ? Strategy.DEFAULT : implied.getFirst();
    }

    @Override
    public synchronized GoogleCredentials credentials() throws IOException {
        if (credentials == null) credentials = load();
        return credentials;
    }

    private GoogleCredentials load() throws IOException {
        return switch (strategy) {
            case DEFAULT -> GoogleCredentials.getApplicationDefault(transport);
            case KEY_FILE -> fromFile(requireNonNull(settings.keyFile()));
            case KEY -> fromKey(requireNonNull(settings.key()).reveal().getBytes(UTF_8), '"' + KEY + '"');
            case FEDERATION -> federated(requireNonNull(settings.subjectTokens()));
            case MACHINE ->
                ComputeEngineCredentials.newBuilder()
                        .setHttpTransportFactory(transport)
                        .build();
        };
    }

    private GoogleCredentials fromFile(Path file) throws IOException {
        if (!Files.isReadable(file)) throw new IOException("The key file " + file + " is missing or may not be read");
        return fromKey(Files.readAllBytes(file), "The file " + file);
    }

    private GoogleCredentials fromKey(byte[] json, String origin) throws IOException {
        GoogleCredentials read;
        try {
            read = GoogleCredentials.fromStream(new ByteArrayInputStream(json), transport);
        } catch (IOException | IllegalArgumentException | ClassCastException mayQuoteTheKey) {
            throw new IOException(origin + " is not a key. Give the whole JSON file, as Google Cloud made it");
        }
        if (settings.delegate() == null) return read;
        if (read instanceof ServiceAccountCredentials account) return account.createDelegated(settings.delegate());
        throw new IOException(origin + " is not a service account's key, so it cannot act for another user");
    }

    private GoogleCredentials federated(AccessTokenProvider subjectTokens) {
        return IdentityPoolCredentials.newBuilder()
                .setAudience(requireNonNull(settings.audience()))
                .setTokenUrl(settings.exchange().url())
                .setSubjectTokenType(settings.subjectTokenType().urn())
                .setSubjectTokenSupplier(context -> subjectTokens.token().value())
                .setScopes(List.of(settings.scopes().strip().split("[\\s,]+")))
                .setHttpTransportFactory(transport)
                .build();
    }
}
