package dev.millrace.s3;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.ProxyService;
import dev.millrace.api.SslContextService;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Property.Since;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Unsupported;
import dev.millrace.api.setting.When;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.regions.Region;

/**
 * How a step reaches S3.
 *
 * @param region The bucket's region, such as {@code eu-west-1}; or {@code use-custom-region}; or
 *     {@code attribute-defined-region}, for the one in the attribute {@code s3.region}.
 * @param customRegion The region, where it depends on the FlowFile or is newer than Millrace.
 * @param credentials How to sign in. Without it the step's own keys are used, and without those requests are anonymous.
 * @param endpoint The address of an S3-compatible store. The bucket then goes in the path, not in the host name.
 * @param timeout How long to wait for a connection, and for each piece of an answer.
 * @param tls The certificates to trust, and the key to show. By default, Java's.
 * @param proxy The HTTP proxy to go through.
 * @param proxyHost The host of such a proxy, as NiFi 1 named it.
 * @param proxyPort Its port.
 * @param proxyUser The user name that it asks for.
 * @param proxyPassword That user's password.
 */
@Unsupported(
        value = "Signer Override",
        unless = {"Default Signature", "AWSS3V4SignerType"},
        advice = "Requests are signed with Signature Version 4: remove it.")
@NoEffect(
        value = {"Custom Signer Class Name", "custom-signer-class-name"},
        because = "It belongs to a custom signer.")
@NoEffect(
        value = {"Custom Signer Module Location", "custom-signer-module-location"},
        because = "It belongs to a custom signer.")
public record ClientSettings(
        @Property(value = REGION, formerly = "aws-region") @Default("us-west-2")
        String region,

        @Property(value = CUSTOM_REGION, since = Since.LATER_NIFI)
        @When(property = REGION, is = CUSTOM, required = true)
        @Nullable
        Expression<String> customRegion,

        @Property(value = "AWS Credentials Provider Service", nifi23 = "AWS Credentials Provider service") @Nullable
        AwsCredentialsService credentials,

        @Include Keys keys,

        @Property(value = "Endpoint Override URL", environment = true) @Nullable
        Endpoint endpoint,

        @Property("Communications Timeout") @Default("30 secs")
        Duration timeout,

        @Property("SSL Context Service") @Nullable SslContextService tls,

        @Property(value = PROXY, nifi23 = "proxy-configuration-service") @Nullable
        ProxyService proxy,

        @Property(value = PROXY_HOST, environment = true) @Nullable
        String proxyHost,

        @Property(value = "Proxy Host Port", environment = true, min = 1, max = 65535)
        @When(property = PROXY_HOST, required = true)
        @Nullable
        Integer proxyPort,

        @Property(value = "Proxy Username", nifi23 = "proxy-user-name", environment = true)
        @When(property = PROXY_HOST)
        @Nullable
        String proxyUser,

        @Property(value = "Proxy Password", nifi23 = "proxy-user-password", environment = true)
        @When(property = PROXY_HOST)
        @Nullable
        Secret proxyPassword) {
    static final String REGION = "Region";
    private static final String CUSTOM_REGION = "Custom Region";
    private static final String CUSTOM = "use-custom-region";
    private static final String FROM_ATTRIBUTE = "attribute-defined-region";
    private static final String PROXY = "Proxy Configuration Service";
    static final String PROXY_HOST = "Proxy Host";
    private static final Pattern REGION_NAME = Pattern.compile("[\\w-]{1,63}");

    public ClientSettings {
        endpoint = Endpoint.unlessBlank(endpoint);
        Http.checkProxy(PROXY, proxy);
        if (!region.equals(CUSTOM) && !region.equals(FROM_ATTRIBUTE) && !isRegion(region, endpoint)) {
            throw new SettingException(
                    REGION,
                    "\"%s\" is not a region of AWS. Write one such as eu-west-1, or for a new one write %s and set \"%s\"."
                            .formatted(region, CUSTOM, CUSTOM_REGION));
        }
    }

    /** A region that depends on the FlowFile must exist, or a host that does not would pass for an outage. */
    String region(FlowFile file) {
        String name = region;
        if (customRegion != null) name = customRegion.evaluate(file);
        if (region.equals(FROM_ATTRIBUTE)) name = requireNonNullElse(file.attribute(ListS3.REGION), "");
        boolean isFixed = customRegion == null
                ? !region.equals(FROM_ATTRIBUTE)
                : customRegion.constant().isPresent();
        if (isFixed ? !name.isBlank() : isRegion(name, endpoint)) return name;
        throw new BadDataException("\"%s\" is not a region. Check %s."
                .formatted(name, customRegion == null ? "the attribute s3.region" : "\"" + CUSTOM_REGION + "\""));
    }

    boolean isAnonymous() {
        return credentials == null && !keys.hasPair() && keys.file() == null;
    }

    SdkHttpClient newHttpClient() {
        var login = proxyUser == null
                ? null
                : new ProxyService.Login(proxyUser, requireNonNullElse(proxyPassword, new Secret("")));
        return Http.client(timeout, tls, Http.proxy(proxy, proxyHost, proxyPort, login));
    }

    private static boolean isRegion(String name, @Nullable Endpoint endpoint) {
        if (endpoint != null) return REGION_NAME.matcher(name).matches();
        return Region.regions().stream().anyMatch(known -> known.id().equals(name));
    }
}
