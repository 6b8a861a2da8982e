package dev.millrace.s3;

import dev.millrace.api.AccessTokenProvider;
import dev.millrace.api.ProxyService;
import dev.millrace.api.SslContextService;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Property.Since;
import dev.millrace.api.setting.Unsupported;
import dev.millrace.api.setting.When;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.auth.StsAssumeRoleCredentialsProvider;
import software.amazon.awssdk.services.sts.auth.StsAssumeRoleWithWebIdentityCredentialsProvider;
import software.amazon.awssdk.services.sts.auth.StsCredentialsProvider;
import software.amazon.awssdk.services.sts.model.AssumeRoleWithWebIdentityRequest;

/**
 * A role that is assumed through AWS's token service, STS.
 *
 * @param arn A role to assume. Its temporary keys are renewed before they expire.
 * @param session Names the session in AWS's logs.
 * @param seconds How long each set of temporary keys lasts, in seconds. The role must allow so long.
 * @param externalId The id that the role's owner asks of other accounts.
 * @param region The region of the token service to call.
 * @param endpoint The token service's address, if it is not the region's.
 * @param tls The certificates to trust, and the key to show, when calling the token service.
 * @param proxy The HTTP proxy to call the token service through.
 * @param proxyHost The host of such a proxy, as NiFi 1 named it.
 * @param proxyPort Its port.
 * @param tokens If set, the role is assumed with this service's access token as a web identity, and with no keys.
 */
@Unsupported(
        value = {"Assume Role STS Signer Override", "assume-role-sts-signer-override"},
        unless = {"Default Signature", "AWS4SignerType"},
        advice = "Requests are signed with Signature Version 4: remove it.")
public record Role(
        @Property(ARN) @Nullable String arn,

        @Property("Assume Role Session Name") @When(property = ARN, required = true) @Nullable
        String session,

        @Property(value = "Assume Role Session Time", nifi23 = "Session Time", min = 900, max = 43_200)
        @When(property = ARN)
        @Default("3600")
        int seconds,

        @Property(value = "Assume Role External ID", nifi23 = "assume-role-external-id") @When(property = ARN) @Nullable
        String externalId,

        @Property(value = "Assume Role STS Region", nifi23 = "assume-role-sts-region")
        @When(property = ARN)
        @Default("us-west-2")
        String region,

        @Property(value = "Assume Role STS Endpoint Override", nifi23 = "assume-role-sts-endpoint")
        @When(property = ARN)
        @Nullable
        Endpoint endpoint,

        @Property(value = "Assume Role SSL Context Service", nifi23 = "assume-role-ssl-context-service")
        @When(property = ARN)
        @Nullable
        SslContextService tls,

        @Property(value = PROXY, nifi23 = "assume-role-proxy-configuration-service") @When(property = ARN) @Nullable
        ProxyService proxy,

        @Property(value = PROXY_HOST, nifi23 = "assume-role-proxy-host") @When(property = ARN) @Nullable
        String proxyHost,

        @Property(value = "Assume Role Proxy Port", nifi23 = "assume-role-proxy-port", min = 1, max = 65535)
        @When(property = PROXY_HOST, required = true)
        @Nullable
        Integer proxyPort,

        @Property(value = "OAuth2 Access Token Provider", since = Since.LATER_NIFI) @When(property = ARN) @Nullable
        AccessTokenProvider tokens) {
    static final String ARN = "Assume Role ARN";
    private static final String PROXY = "Assume Role Proxy Configuration Service";
    static final String PROXY_HOST = "Assume Role Proxy Host";
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    public Role {
        endpoint = Endpoint.unlessBlank(endpoint);
        Http.checkProxy(PROXY, proxy);
    }

    SdkHttpClient newHttpClient() {
        return Http.client(TIMEOUT, tls, Http.proxy(proxy, proxyHost, proxyPort, null));
    }

    StsClient newTokenClient(SdkHttpClient http, AwsCredentialsProvider caller) {
        var builder =
                StsClient.builder().httpClient(http).region(Region.of(region)).credentialsProvider(caller);
        if (endpoint != null) builder.endpointOverride(endpoint.uri());
        return builder.build();
    }

    StsCredentialsProvider assume(StsClient sts) {
        if (tokens == null) {
            return StsAssumeRoleCredentialsProvider.builder()
                    .stsClient(sts)
                    .refreshRequest(request -> request.roleArn(arn)
                            .roleSessionName(session)
                            .durationSeconds(seconds)
                            .externalId(externalId))
                    .build();
        }
        return StsAssumeRoleWithWebIdentityCredentialsProvider.builder()
                .stsClient(sts)
                .refreshRequest(() -> webIdentity(tokens))
                .build();
    }

    private AssumeRoleWithWebIdentityRequest webIdentity(AccessTokenProvider provider) {
        try {
            return AssumeRoleWithWebIdentityRequest.builder()
                    .roleArn(arn)
                    .roleSessionName(session)
                    .durationSeconds(seconds)
                    .webIdentityToken(provider.token().value())
                    .build();
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }
}
