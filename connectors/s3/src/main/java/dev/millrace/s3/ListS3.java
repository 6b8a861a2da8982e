package dev.millrace.s3;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Writes;
import dev.millrace.stores.StoreException;
import dev.millrace.stores.listing.ListSource;
import dev.millrace.stores.listing.ListingSettings;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.RequestPayer;

/**
 * Sends an empty FlowFile for each object of an S3 bucket that is new or has changed, for FetchS3Object to fill. Each
 * listing goes through the whole prefix, and AWS charges for that, so give it a Run Schedule such as {@code 1 min}.
 */
@Component(
        nifi = "org.apache.nifi.processors.aws.s3.ListS3",
        bundle = Clients.BUNDLE,
        routes = {"success: Each object, or each listing as records."})
public final class ListS3 extends ListSource {
    /** The object's key. */
    @Writes
    static final String FILENAME = FlowFile.FILENAME;

    /** The bucket. */
    @Writes
    static final String BUCKET = WritesObject.BUCKET;

    /** The bucket's region. */
    @Writes
    static final String REGION = "s3.region";

    /** The id of the object's owner, if the listing has it. */
    @Writes
    static final String OWNER = "s3.owner";

    /** Its ETag, without quotes. */
    @Writes
    static final String ETAG = WritesObject.ETAG;

    /** When it was written, in milliseconds since 1970. */
    @Writes
    static final String MODIFIED = "s3.lastModified";

    /** Its length in bytes. */
    @Writes
    static final String LENGTH = "s3.length";

    /** Its storage class. */
    @Writes
    static final String STORAGE_CLASS = "s3.storeClass";

    /** Whether this is its latest version. */
    @Writes
    static final String LATEST = "s3.isLatest";

    /** Its version, if versions are listed. */
    @Writes
    static final String VERSION = WritesObject.VERSION;

    /** Goes before the name of each tag. */
    @Writes
    static final String TAG = "s3.tag.";

    /** Goes before the name of each item of user metadata. */
    @Writes
    static final String METADATA = "s3.user.metadata.";

    private static final String MAX_AGE = "Maximum Object Age";

    /**
     * @param bucket The bucket to list.
     * @param prefix Only keys that start with this are listed.
     * @param delimiter Keys that have this after the prefix are left out. With {@code /}, so are subfolders.
     * @param versions Whether to list every version of each object.
     * @param type Which of S3's two requests lists objects.
     * @param minAge Younger objects wait for a later listing.
     * @param maxAge Older objects are left out.
     * @param tags Whether to add each new object's tags, which takes a request for each.
     * @param metadata Whether to add each new object's user metadata, which takes a request for each.
     * @param requesterPays Whether you agree to be charged, as some buckets ask.
     */
    @NoEffect(
            value = "Listing Batch Size",
            because = "A listing is sent whole, and what does not fit in memory goes to disk.")
    public record Settings(
            @Property(value = ObjectName.BUCKET, environment = true)
            String bucket,

            @Property(value = "Prefix", nifi23 = "prefix", environment = true) @Nullable
            String prefix,

            @Property(value = "Delimiter", nifi23 = "delimiter") @Nullable
            String delimiter,

            @Include ClientSettings client,
            @Include ListingSettings listing,

            @Property(value = "Use Versions", nifi23 = "use-versions") @Default("false")
            boolean versions,

            @Property(value = "List Type", nifi23 = "list-type") @Default("V1")
            ListType type,

            @Property(value = "Minimum Object Age", nifi23 = "min-age") @Default("0 sec")
            Duration minAge,

            @Property(value = MAX_AGE, nifi23 = "max-age") @Nullable
            Duration maxAge,

            @Property(value = "Write Object Tags", nifi23 = "write-s3-object-tags") @Default("false")
            boolean tags,

            @Property(value = "Write User Metadata", nifi23 = "write-s3-user-metadata") @Default("false")
            boolean metadata,

            @Property(value = "Requester Pays", nifi23 = "requester-pays") @Default("false")
            boolean requesterPays) {

        @Nullable
        RequestPayer payer() {
            return requesterPays ? RequestPayer.REQUESTER : null;
        }
    }

    public enum ListType {
        /** The one that all stores have, and that names owners. */
        @Choice(value = "1", label = "List Objects V1")
        V1,
        /** The one that AWS recommends. */
        @Choice(value = "2", label = "List Objects V2")
        V2
    }

    private final Settings settings;
    private final Clients clients;
    private final String region;

    public ListS3(Settings settings) {
        super(settings.listing());
        this.settings = settings;
        clients = new Clients(settings.client());
        region = settings.client().region(FlowFile.create(Bytes.EMPTY, 0));
        if (settings.maxAge() != null && settings.maxAge().compareTo(settings.minAge()) <= 0)
            throw new SettingException(MAX_AGE, "it must be more than \"Minimum Object Age\", or nothing is listed.");
        if (settings.bucket().contains("/") && !settings.bucket().startsWith("arn:"))
            throw new SettingException(ObjectName.BUCKET, "give the bucket's name alone, and a folder in \"Prefix\".");
    }

    @Override
    protected String place() {
        return "s3://" + settings.bucket() + "/" + requireNonNullElse(settings.prefix(), "");
    }

    @Override
    protected Map<String, String> tableAttributes() {
        return Map.of(REGION, region);
    }

    @Override
    protected void list(Entries entries) throws IOException {
        Instant now = context().clock().instant();
        var listing = new Listing(settings, clients.site(region), context());
        try {
            new Pages(listing, place()).forEach(object -> {
                if (isOfAge(Duration.between(object.lastModified(), now)))
                    entries.add(new ListedObject(listing, object));
            });
        } catch (StoreException e) {
            // There is no FlowFile to fail, and the bucket or the permission may yet come.
            throw new OutageException(e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        clients.close();
    }

    /** With no minimum, an object from a store whose clock runs ahead is old enough too. */
    private boolean isOfAge(Duration age) {
        return (settings.minAge().isZero() || age.compareTo(settings.minAge()) >= 0)
                && (settings.maxAge() == null || age.compareTo(settings.maxAge()) <= 0);
    }
}
