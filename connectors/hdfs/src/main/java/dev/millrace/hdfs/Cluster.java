package dev.millrace.hdfs;

import dev.millrace.api.ClassLoaders;
import dev.millrace.api.OutageException;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.jspecify.annotations.Nullable;

/** One step's client, which is made on first use and reconnects by itself. Any thread may use it. */
final class Cluster implements Closeable {
    private final HadoopSettings settings;
    private final Consumer<Configuration> adjustment;
    private @Nullable FileSystem client;
    private @Nullable HdfsTree tree;

    Cluster(HadoopSettings settings) {
        this(settings, unchanged -> {});
    }

    Cluster(HadoopSettings settings, Consumer<Configuration> adjustment) {
        this.settings = settings;
        this.adjustment = adjustment;
    }

    /** Hadoop finds its own parts through the context class loader. */
    static <T, E extends Exception> T inHadoop(ClassLoaders.Action<T, E> action) throws E {
        return ClassLoaders.using(Cluster.class.getClassLoader(), action);
    }

    synchronized HdfsTree tree() {
        if (tree == null) tree = inHadoop(this::connect);
        return tree;
    }

    @Override
    public synchronized void close() throws IOException {
        if (client != null) client.close();
    }

    private HdfsTree connect() {
        Configuration configuration = settings.load();
        adjustment.accept(configuration);
        try {
            client = FileSystem.newInstance(configuration);
            // The checksumming layer over a local disk cannot sync or append.
            return new HdfsTree(client instanceof LocalFileSystem local ? local.getRaw() : client);
        } catch (IOException | RuntimeException e) {
            throw new OutageException(
                    "Cannot connect to %s: %s."
                            .formatted(configuration.get(FileSystem.FS_DEFAULT_NAME_KEY), Faults.reason(e)),
                    e);
        }
    }
}
