package dev.millrace.s3;

import dev.millrace.api.OutageException;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.utils.SdkAutoCloseable;

/**
 * Signs in to AWS with keys, a profile or what the machine offers, and then assumes a role if one is named. With nothing
 * set it looks where AWS's tools do: environment variables, {@code ~/.aws}, and the role of the pod or the instance.
 */
@Component(
        nifi = "org.apache.nifi.processors.aws.credentials.provider.service.AWSCredentialsProviderControllerService",
        bundle = Clients.BUNDLE)
public final class AWSCredentialsProviderControllerService implements AwsCredentialsService {
    private static final String DEFAULTS = "Use Default Credentials";
    private static final String PROFILE = "Profile Name";
    private static final String ANONYMOUS = "Use Anonymous Credentials";

    /**
     * @param defaults Whether to look where AWS's tools do. That is also what happens when nothing else is set.
     * @param profile A profile of {@code ~/.aws/credentials} or {@code ~/.aws/config}.
     * @param anonymous Whether to send requests unsigned, as public buckets allow.
     */
    @NoEffect(
            value = {"Custom Signer Class Name", "custom-signer-class-name"},
            because = "It belongs to a custom signer.")
    @NoEffect(
            value = {"Custom Signer Module Location", "custom-signer-module-location"},
            because = "It belongs to a custom signer.")
    public record Settings(
            @Property(value = DEFAULTS, nifi23 = "default-credentials") @Default("false")
            boolean defaults,

            @Include Keys keys,

            @Property(value = PROFILE, nifi23 = "profile-name", environment = true) @Nullable
            String profile,

            @Property(value = ANONYMOUS, nifi23 = "anonymous-credentials") @Default("false")
            boolean anonymous,

            @Include Role role) {}

    private final Settings settings;
    private final Deque<SdkAutoCloseable> opened = new ArrayDeque<>();
    private @Nullable AwsCredentialsProvider provider;

    public AWSCredentialsProviderControllerService(Settings settings) {
        this.settings = settings;
        var ways = new ArrayList<String>();
        if (settings.defaults()) ways.add(DEFAULTS);
        if (settings.keys().hasPair()) ways.add(Keys.ID);
        if (settings.keys().file() != null) ways.add(Keys.FILE);
        if (settings.profile() != null) ways.add(PROFILE);
        if (settings.anonymous()) ways.add(ANONYMOUS);
        if (ways.size() > 1)
            throw new SettingException(ways.get(1), "\"" + ways.get(0) + "\" is set too. Choose one way to sign in.");
    }

    @Override
    public AwsCredentials credentials() {
        try {
            return Http.withSdk(() -> provider().resolveCredentials());
        } catch (SdkException | UncheckedIOException | IllegalArgumentException | IllegalStateException e) {
            throw new OutageException("Cannot get AWS credentials: " + e.getMessage(), e);
        }
    }

    @Override
    public synchronized void close() {
        provider = null;
        while (!opened.isEmpty()) opened.pop().close();
    }

    private synchronized AwsCredentialsProvider provider() {
        if (provider != null) return provider;
        Role role = settings.role();
        AwsCredentialsProvider caller = settings.keys().read().orElseGet(this::withoutKeys);
        provider = role.arn() == null
                ? caller
                : own(role.assume(own(role.newTokenClient(own(role.newHttpClient()), caller))));
        return provider;
    }

    private AwsCredentialsProvider withoutKeys() {
        if (settings.anonymous() || settings.role().tokens() != null) return AnonymousCredentialsProvider.create();
        if (settings.profile() != null) return own(ProfileCredentialsProvider.create(settings.profile()));
        return own(DefaultCredentialsProvider.builder().build());
    }

    private <T extends SdkAutoCloseable> T own(T resource) {
        opened.push(resource);
        return resource;
    }
}
