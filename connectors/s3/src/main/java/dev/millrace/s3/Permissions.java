package dev.millrace.s3;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.ObjectCannedACL;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;

/**
 * Who may use a new object, in a bucket that has access control lists. Each list holds canonical user ids or e-mail
 * addresses, with commas between.
 *
 * @param full Who may do anything with it.
 * @param read Who may read it.
 * @param readAcl Who may see its permissions.
 * @param writeAcl Who may change them.
 * @param canned One of S3's standard sets of permissions, such as {@code BucketOwnerFullControl}. It applies only if
 *     all four lists are empty.
 */
@NoEffect(value = "Write Permission User List", because = "S3 has no such permission for an object.")
@NoEffect(value = "Owner", because = "The bucket's settings say who owns an object.")
public record Permissions(
        @Property("FullControl User List") @Default("${s3.permissions.full.users}")
        Expression<String> full,

        @Property("Read Permission User List") @Default("${s3.permissions.read.users}")
        Expression<String> read,

        @Property("Read ACL User List") @Default("${s3.permissions.readacl.users}")
        Expression<String> readAcl,

        @Property("Write ACL User List") @Default("${s3.permissions.writeacl.users}")
        Expression<String> writeAcl,

        @Property(value = CANNED, nifi23 = "canned-acl") @Default("${s3.permissions.cannedacl}")
        Expression<String> canned) {
    private static final String CANNED = "Canned ACL";
    private static final Pattern GRANTEE = Pattern.compile("[!-~&&[^\"\\\\]]+");

    public Permissions {
        try {
            canned.constant().ifPresent(Permissions::cannedAcl);
        } catch (BadDataException e) {
            throw new SettingException(CANNED, String.valueOf(e.getMessage()));
        }
    }

    void addTo(PutObjectRequest.Builder request, FlowFile file) {
        String toFull = grantees(full, file);
        String toRead = grantees(read, file);
        String toReadAcl = grantees(readAcl, file);
        String toWriteAcl = grantees(writeAcl, file);
        request.grantFullControl(toFull)
                .grantRead(toRead)
                .grantReadACP(toReadAcl)
                .grantWriteACP(toWriteAcl);
        // S3 refuses a request that has both.
        if (Stream.of(toFull, toRead, toReadAcl, toWriteAcl).allMatch(Objects::isNull))
            request.acl(cannedAcl(canned.evaluate(file)));
    }

    private static @Nullable String grantees(Expression<String> list, FlowFile file) {
        String users = ObjectName.optional(list, file);
        if (users == null) return null;
        return Stream.of(users.split(","))
                .map(String::strip)
                .filter(user -> !user.isEmpty())
                .map(Permissions::grantee)
                .reduce((some, more) -> some + ", " + more)
                .orElse(null);
    }

    private static String grantee(String user) {
        if (!GRANTEE.matcher(user).matches())
            throw new BadDataException(
                    "\"" + user + "\" is neither a user's id nor an e-mail address. Correct the user list.");
        return (user.contains("@") ? "emailAddress" : "id") + "=\"" + user + "\"";
    }

    /** Takes NiFi's spelling, {@code PublicRead}, and S3's, {@code public-read}. */
    private static @Nullable ObjectCannedACL cannedAcl(String name) {
        if (name.isBlank()) return null;
        String letters = name.strip().replace("-", "");
        for (ObjectCannedACL known : ObjectCannedACL.knownValues()) {
            if (known.toString().replace("-", "").equalsIgnoreCase(letters)) return known;
        }
        throw new BadDataException(
                "\"" + name + "\" is not a canned ACL. Use one of " + ObjectCannedACL.knownValues() + ".");
    }
}
