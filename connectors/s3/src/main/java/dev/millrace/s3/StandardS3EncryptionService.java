package dev.millrace.s3;

import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Property.Since;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.ServerSideEncryption;

/** Has S3 encrypt what PutS3Object writes. FetchS3Object needs it only for a customer key. */
@Component(nifi = "org.apache.nifi.processors.aws.s3.encryption.StandardS3EncryptionService", bundle = Clients.BUNDLE)
public final class StandardS3EncryptionService implements S3EncryptionService {
    private static final String STRATEGY = "Encryption Strategy";
    private static final String KMS_KEY = "KMS Key ID";
    private static final String MATERIAL = "Key Material";
    private static final Pattern KEY_OF_256_BITS = Pattern.compile("[A-Za-z0-9+/]{43}=");

    /**
     * @param strategy Who keeps the key.
     * @param kmsKey The id, ARN or alias of a key in KMS.
     * @param material A key of 256 bits, in Base64.
     * @param either One of those two, as NiFi 2.3 and earlier named it.
     */
    @NoEffect(
            value = {"KMS Region", "kms-region"},
            because = "It belongs to client-side encryption.")
    @NoEffect(value = "Commitment Policy", because = "It belongs to client-side encryption.")
    public record Settings(
            @Property(value = STRATEGY, nifi23 = "encryption-strategy") @Default("NONE")
            Strategy strategy,

            @Property(value = KMS_KEY, since = Since.LATER_NIFI, environment = true)
            @When(property = STRATEGY, is = "SSE_KMS")
            @Nullable
            Secret kmsKey,

            @Property(value = MATERIAL, since = Since.LATER_NIFI, environment = true)
            @When(property = STRATEGY, is = "SSE_C")
            @Nullable
            Secret material,

            @Property(value = "Key ID or Key Material", nifi23 = "key-id-or-key-material", environment = true)
            @When(
                    property = STRATEGY,
                    is = {"SSE_KMS", "SSE_C"})
            @Nullable
            Secret either) {}

    public enum Strategy {
        /** The bucket's own setting applies. */
        @Choice(value = "NONE", label = "None")
        NONE,
        /** S3 keeps the key. */
        @Choice(value = "SSE_S3", label = "Server-side S3")
        SSE_S3,
        /** KMS keeps it. */
        @Choice(value = "SSE_KMS", label = "Server-side KMS")
        SSE_KMS,
        /** You keep it, and it is sent with each request. */
        @Choice(value = "SSE_C", label = "Server-side Customer Key")
        SSE_C,
        /** Not supported. */
        @Choice(value = "CSE_KMS", label = "Client-side KMS")
        CSE_KMS,
        /** Not supported. */
        @Choice(value = "CSE_C", label = "Client-side Customer Key")
        CSE_C
    }

    private final Encryption encryption;

    public StandardS3EncryptionService(Settings settings) {
        encryption = switch (settings.strategy()) {
            case NONE -> Encryption.BUCKET_DEFAULT;
            case SSE_S3 -> Encryption.BY_S3;
            case SSE_KMS ->
                new Encryption(ServerSideEncryption.AWS_KMS, key(KMS_KEY, settings.kmsKey(), settings), null);
            case SSE_C -> new Encryption(null, null, customerKey(settings));
            case CSE_KMS, CSE_C ->
                throw new SettingException(
                        STRATEGY,
                        "Millrace does not support client-side encryption (" + settings.strategy()
                                + "). Choose a server-side strategy.");
        };
    }

    @Override
    public Encryption encryption() {
        return encryption;
    }

    private static Secret customerKey(Settings settings) {
        Secret key = key(MATERIAL, settings.material(), settings);
        if (KEY_OF_256_BITS.matcher(key.reveal()).matches()) return key;
        throw new SettingException(
                MATERIAL, "it must be 32 bytes in Base64, as \"openssl rand -base64 32\" prints them.");
    }

    private static Secret key(String property, @Nullable Secret given, Settings settings) {
        Secret key = given != null ? given : settings.either();
        if (key == null)
            throw new SettingException(property, "the strategy " + settings.strategy() + " needs it. Give it a value.");
        return new Secret(key.reveal().strip());
    }
}
