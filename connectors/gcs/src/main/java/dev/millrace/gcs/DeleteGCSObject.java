package dev.millrace.gcs;

import com.google.cloud.storage.BlobId;
import com.google.cloud.storage.StorageException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.stores.DeleteStep;
import dev.millrace.stores.StoreException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Deletes the object of Google Cloud Storage that each FlowFile names. */
@Component(
        nifi = "org.apache.nifi.processors.gcp.storage.DeleteGCSObject",
        bundle = GcsClient.BUNDLE,
        routes = {"success: if the object is gone, or was not there", "failure: if Cloud Storage refuses"})
public final class DeleteGCSObject extends DeleteStep {
    /** @param generation Which generation to delete, such as `${gcs.generation}`. By default, the live one. */
    public record Settings(
            @Include ObjectName name,

            @Property(value = "Generation", nifi23 = "gcs-generation") @Nullable
            Expression<Long> generation,

            @Include ClientSettings client) {}

    private final Settings settings;
    private final GcsClient client;

    public DeleteGCSObject(Settings settings) {
        this.settings = settings;
        client = new GcsClient(settings.client());
    }

    @Override
    protected void delete(FlowFile file) throws StoreException {
        BlobId id = settings.name().of(file, settings.generation());
        try {
            client.storage().delete(id);
        } catch (StorageException e) {
            throw Faults.refusal("delete " + id.toGsUtilUriWithGeneration(), e);
        }
    }

    @Override
    public void close() throws IOException {
        client.close();
    }
}
