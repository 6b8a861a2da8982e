package dev.millrace.s3;

import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.stores.DeleteStep;
import dev.millrace.stores.StoreException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

/** Deletes the S3 object that each FlowFile names. In a bucket with versions it leaves a delete marker, unless a version is named. */
@Component(
        nifi = "org.apache.nifi.processors.aws.s3.DeleteS3Object",
        bundle = Clients.BUNDLE,
        routes = {"success: The object is gone, or was not there.", "failure: S3 has refused."})
public final class DeleteS3Object extends DeleteStep implements WritesRefusal {
    private static final String NO_ACL = "Deleting sets no permissions.";

    /** @param version The version to delete for good, such as <code>${s3.version}</code>. */
    @NoEffect(value = "FullControl User List", because = NO_ACL)
    @NoEffect(value = "Read Permission User List", because = NO_ACL)
    @NoEffect(value = "Write Permission User List", because = NO_ACL)
    @NoEffect(value = "Read ACL User List", because = NO_ACL)
    @NoEffect(value = "Write ACL User List", because = NO_ACL)
    @NoEffect(value = "Owner", because = NO_ACL)
    public record Settings(
            @Include ObjectName name,
            @Property("Version") @Nullable Expression<String> version,
            @Include ClientSettings client) {}

    private final Settings settings;
    private final Clients clients;

    public DeleteS3Object(Settings settings) {
        this.settings = settings;
        clients = new Clients(settings.client());
    }

    @Override
    protected void delete(FlowFile file) throws StoreException {
        ObjectPlace place = settings.name().place(file, clients);
        String version = ObjectName.optional(settings.version(), file);
        try {
            place.call(
                    "delete",
                    s3 -> s3.deleteObject(request ->
                            request.bucket(place.bucket()).key(place.key()).versionId(version)));
        } catch (StoreException e) {
            // AWS answers 204 for what is not there, and some other stores this.
            if (!(e.getCause() instanceof AwsServiceException answer)
                    || !"NoSuchKey".equals(answer.awsErrorDetails().errorCode())) throw e;
        }
    }

    @Override
    protected void turnAway(FlowFile file, StoreException refusal, Output out) {
        super.turnAway(Faults.describe(file, refusal), refusal, out);
    }

    @Override
    public void close() {
        clients.close();
    }
}
