package dev.millrace.s3;

import dev.millrace.api.FlowFile;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.retry.RetryMode;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** One step's S3 clients: one for each region, made on first use, over one pool of connections. Any thread may use it. */
final class Clients implements AutoCloseable {
    static final String BUNDLE = "nifi-aws-nar";

    private final ClientSettings settings;
    private final boolean pathStyle;
    private final boolean chunked;
    private final Map<String, Site> sites = new HashMap<>();
    private @Nullable SdkHttpClient http;

    Clients(ClientSettings settings) {
        this(settings, false, true);
    }

    Clients(ClientSettings settings, boolean pathStyle, boolean chunked) {
        this.settings = settings;
        this.pathStyle = pathStyle || settings.endpoint() != null;
        this.chunked = chunked;
    }

    Site siteOf(FlowFile file) {
        return site(settings.region(file));
    }

    synchronized Site site(String region) {
        return sites.computeIfAbsent(region, first -> Http.withSdk(() -> connect(region)));
    }

    @Override
    public synchronized void close() {
        sites.values().forEach(site -> site.client().close());
        sites.clear();
        if (http != null) http.close();
        http = null;
    }

    private Site connect(String region) {
        if (http == null) http = settings.newHttpClient();
        var builder = S3Client.builder()
                .httpClient(http)
                .region(Region.of(region))
                .credentialsProvider(credentials())
                .overrideConfiguration(client -> client.retryStrategy(RetryMode.STANDARD))
                .serviceConfiguration(s3 -> s3.pathStyleAccessEnabled(pathStyle).chunkedEncodingEnabled(chunked));
        if (settings.endpoint() != null) {
            // Many other stores refuse the checksums that the SDK adds by default, or store them as part of the object.
            builder.endpointOverride(settings.endpoint().uri())
                    .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                    .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED);
        }
        S3Client client = builder.build();
        return new Site(region, client, new Urls(client.utilities()), settings);
    }

    private AwsCredentialsProvider credentials() {
        AwsCredentialsService service = settings.credentials();
        if (service != null) return service::credentials;
        return settings.keys().read().orElseGet(AnonymousCredentialsProvider::create);
    }
}
