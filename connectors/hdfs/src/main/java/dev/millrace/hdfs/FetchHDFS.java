package dev.millrace.hdfs;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Writes;
import dev.millrace.stores.Download;
import dev.millrace.stores.FetchStep;
import dev.millrace.stores.StoreException;
import dev.millrace.stores.files.GuardedStream;
import dev.millrace.stores.files.PathText;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Replaces each FlowFile's content with that of a file in HDFS, which stays as it is. While the cluster is away, FlowFiles wait. */
@Component(
        nifi = "org.apache.nifi.processors.hadoop.FetchHDFS",
        bundle = "nifi-hadoop-nar",
        routes = {
            "success: With the file's content.",
            "failure: There is no such file, or it may not be read. Penalized.",
            "comms.failure: The file is damaged, or not compressed as the codec expects. Penalized."
        })
public final class FetchHDFS extends FetchStep {
    /** The file's name, without the codec's extension. */
    @Writes
    static final String FILENAME = FlowFile.FILENAME;
    /** Its address, such as {@code hdfs://namenode:8020/data/a.csv}. */
    @Writes
    static final String URL = "hadoop.file.url";
    /** Why it was not fetched. */
    @Writes
    static final String REASON = "hdfs.failure.reason";

    private static final Route DAMAGED = new Route("comms.failure");
    private static final String FILE = "HDFS Filename";

    /**
     * @param file The file's path.
     * @param codec How to decompress it.
     */
    public record Settings(
            @Include HadoopSettings hadoop,
            @Property(FILE) @Default("${path}/${filename}") Expression<String> file,

            @Property(value = Codec.PROPERTY, nifi23 = Codec.KEY_IN_NIFI_2_3) @Default("NONE")
            Codec codec) {}

    private final Settings settings;
    private final Cluster cluster;
    private @Nullable Context context;

    public FetchHDFS(Settings settings) {
        super(ListHDFS.LENGTH);
        settings.codec().check();
        this.settings = settings;
        cluster = new Cluster(settings.hadoop());
    }

    @Override
    public void start(Context started) {
        context = started;
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE, DAMAGED);
    }

    @Override
    protected Download find(FlowFile file) {
        HdfsTree tree = cluster.tree();
        String path = tree.resolve(PathText.of(FILE, settings.file(), file), requireNonNull(context));
        return new Fetching(tree, path, settings.codec().forReading(path));
    }

    @Override
    protected void turnAway(FlowFile file, StoreException refusal, Output out) {
        boolean isDamaged = refusal.kind() == StoreException.Kind.OTHER
                && !(refusal.getCause() instanceof IllegalArgumentException);
        out.failPenalized(
                isDamaged ? DAMAGED : Route.FAILURE, file.with(REASON, refusal.getMessage()), refusal.getMessage());
    }

    @Override
    public void close() throws IOException {
        cluster.close();
    }

    private record Fetching(HdfsTree tree, String path, Codec codec) implements Download {
        @Override
        public String address() {
            return tree.address(path);
        }

        /** Hadoop's client knows the length, and fails rather than end early. */
        @Override
        public long size() {
            return -1;
        }

        /** Hadoop's client has already tried the other copies of a block, so a download that breaks starts anew. */
        @Override
        public InputStream from(long offset) throws IOException {
            if (offset > 0) throw new OutageException("Reading " + address() + " ended early. It will be read anew.");
            InputStream stored = tree.read(path);
            if (!codec.compresses()) return stored;
            try {
                return new GuardedStream(codec.decompressing(stored, tree.configuration()), this::undecodable);
            } catch (IOException e) {
                stored.close();
                throw undecodable(e);
            }
        }

        @Override
        public FlowFile describe(FlowFile fetched) {
            String name = PathText.name(path);
            int end = name.length() - (name.endsWith(codec.extension) ? codec.extension.length() : 0);
            return fetched.with(Map.of(FILENAME, name.substring(0, end), URL, address()));
        }

        private StoreException undecodable(IOException fault) {
            if (fault instanceof StoreException refusal) return refusal;
            return new StoreException(
                    StoreException.Kind.OTHER,
                    "Cannot decompress %s as %s: %s. Check the file and the %s."
                            .formatted(address(), codec, Faults.reason(fault), Codec.PROPERTY),
                    fault);
        }
    }
}
