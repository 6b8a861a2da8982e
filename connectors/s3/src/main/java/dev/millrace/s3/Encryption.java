package dev.millrace.s3;

import dev.millrace.api.setting.Secret;
import java.util.Base64;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.services.s3.model.ServerSideEncryption;
import software.amazon.awssdk.utils.Md5Utils;

/**
 * What to tell S3 about an object's encryption. What does not apply is null.
 *
 * @param algorithm how S3 encrypts with a key that AWS keeps
 * @param customerKey a key that S3 uses and forgets, in Base64
 */
public record Encryption(
        @Nullable ServerSideEncryption algorithm,
        @Nullable Secret kmsKey,
        @Nullable Secret customerKey) {
    static final Encryption BUCKET_DEFAULT = new Encryption(null, null, null);
    static final Encryption BY_S3 = new Encryption(ServerSideEncryption.AES256, null, null);

    static Encryption of(@Nullable S3EncryptionService service) {
        return service == null ? BUCKET_DEFAULT : service.encryption();
    }

    @Nullable
    String kmsKeyId() {
        return kmsKey == null ? null : kmsKey.reveal();
    }

    /** Adds the customer's key, which every request that carries the object's bytes needs. */
    void addKey(AwsRequestOverrideConfiguration.Builder request) {
        if (customerKey == null) return;
        String header = "x-amz-server-side-encryption-customer-";
        request.putHeader(header + "algorithm", "AES256")
                .putHeader(header + "key", customerKey.reveal())
                .putHeader(
                        header + "key-MD5",
                        Md5Utils.md5AsBase64(Base64.getDecoder().decode(customerKey.reveal())));
    }
}
