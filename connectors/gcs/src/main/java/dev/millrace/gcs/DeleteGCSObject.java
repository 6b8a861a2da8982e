package dev.millrace.gcs;

import com.google.cloud.storage.BlobId;
import com.google.cloud.storage.StorageException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.stores.StoreException;
import dev.millrace.stores.Transfers;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Deletes the object of Google Cloud Storage that each FlowFile names. */
@Component(
        nifi = "org.apache.nifi.processors.gcp.storage.DeleteGCSObject",
        bundle = GcsClient.BUNDLE,
        routes = {"success: if the object is gone, or was not there", "failure: if Cloud Storage refuses"})
public final class DeleteGCSObject implements Processor {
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
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public Purity purity() {
        return Purity.EFFECT;
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        Transfers.each(
                batch,
                out,
                file -> delete(file, out),
                (file, refusal) -> out.failPenalized(Route.FAILURE, file, refusal.getMessage()));
    }

    private void delete(FlowFile file, Output out) throws StoreException {
        BlobId id = settings.name().of(file, settings.generation());
        try {
            client.storage().delete(id);
        } catch (StorageException e) {
            throw Faults.refusal("delete " + id.toGsUtilUriWithGeneration(), e);
        }
        out.send(Route.SUCCESS, file);
    }

    @Override
    public void close() throws IOException {
        client.close();
    }
}
