package dev.millrace.gcs;

import com.google.cloud.storage.Blob;
import com.google.cloud.storage.Storage.BlobListOption;
import com.google.cloud.storage.StorageException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Writes;
import dev.millrace.stores.listing.ListSource;
import dev.millrace.stores.listing.ListingSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Sends an empty FlowFile for each object of a Google Cloud Storage bucket that is new or has changed, for
 * FetchGCSObject to fill. In a cluster it runs on the primary node.
 */
@Component(
        nifi = "org.apache.nifi.processors.gcp.storage.ListGCSBucket",
        bundle = GcsClient.BUNDLE,
        routes = "success: each object, or with a record writer each listing")
public final class ListGCSBucket extends ListSource implements ObjectAttributes {
    /** The object's name. */
    @Writes
    static final String FILENAME = FlowFile.FILENAME;

    /**
     * @param bucket The bucket's name, without `gs://`.
     * @param prefix Only names that start with this are listed. End a folder with `/`.
     * @param generations Whether to list the older generations that a versioned bucket keeps, too.
     */
    public record Settings(
            @Property(value = "Bucket", nifi23 = "gcs-bucket", environment = true)
            String bucket,

            @Property(value = "Prefix", nifi23 = "gcs-prefix", environment = true) @Nullable
            String prefix,

            @Property(value = "Use Generations", nifi23 = "gcs-use-generations") @Default("false")
            boolean generations,

            @Include ListingSettings listing,
            @Include ClientSettings client) {
        public Settings {
            if (!ObjectName.isBucket(bucket)) throw new SettingException("Bucket", ObjectName.notABucket(bucket));
        }
    }

    private final Settings settings;
    private final GcsClient client;

    public ListGCSBucket(Settings settings) {
        super(settings.listing());
        this.settings = settings;
        client = new GcsClient(settings.client());
    }

    @Override
    protected String place() {
        return "gs://" + settings.bucket() + "/" + Objects.requireNonNullElse(settings.prefix(), "");
    }

    @Override
    protected void list(Entries entries) throws IOException {
        var options = new ArrayList<BlobListOption>();
        if (settings.prefix() != null) options.add(BlobListOption.prefix(settings.prefix()));
        if (settings.generations()) options.add(BlobListOption.versions(true));
        try {
            var pages = client.storage().list(settings.bucket(), options.toArray(BlobListOption[]::new));
            for (Blob blob : pages.iterateAll()) entries.add(new GcsObject(blob, settings.generations()));
        } catch (StorageException e) {
            throw Faults.refusal("list " + place(), e);
        }
    }

    @Override
    public void close() throws IOException {
        client.close();
    }
}
