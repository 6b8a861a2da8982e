package dev.millrace.hdfs;

import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsCreateModes;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.jspecify.annotations.Nullable;

/**
 * How HDFS is to keep a file. What is not set comes from the cluster's configuration.
 *
 * @param blockSize The size of the file's blocks.
 * @param bufferSize The size of the client's buffer.
 * @param replication How many copies to keep.
 * @param umask The permissions to withhold from new files and folders, in octal, such as {@code 027}.
 * @param ignoreLocality Whether to put the first copy anywhere, rather than on this machine if it is a data node.
 */
public record Layout(
        @Property("Block Size") @Nullable DataSize blockSize,
        @Property("IO Buffer Size") @Nullable DataSize bufferSize,

        @Property(value = "Replication", min = 1, max = Short.MAX_VALUE) @Nullable
        Integer replication,

        @Property(value = "Permissions Umask", nifi23 = "Permissions umask") @Nullable
        Umask umask,

        @Property("Ignore Locality") @Default("false") boolean ignoreLocality) {

    public record Umask(short bits) {
        public static Umask parse(String text) {
            if (!text.matches("0?[0-7]{1,3}"))
                throw new IllegalArgumentException("\"" + text + "\" is not a umask such as 027.");
            return new Umask(Short.parseShort(text, 8));
        }
    }

    interface Writing {
        void to(OutputStream out) throws IOException;
    }

    void adjust(Configuration configuration) {
        if (umask != null) FsPermission.setUMask(configuration, new FsPermission(umask.bits()));
    }

    /** Returns once the data nodes have it on their disks. */
    void create(FileSystem client, Path path, boolean replace, Writing writing) throws IOException {
        var flags = EnumSet.of(CreateFlag.CREATE, CreateFlag.SYNC_BLOCK);
        if (replace) flags.add(CreateFlag.OVERWRITE);
        if (ignoreLocality) flags.add(CreateFlag.IGNORE_CLIENT_LOCALITY);
        fill(
                client,
                writing,
                client.create(
                        path,
                        FsCreateModes.applyUMask(
                                FsPermission.getFileDefault(), FsPermission.getUMask(client.getConf())),
                        flags,
                        buffer(client),
                        replication == null ? client.getDefaultReplication(path) : replication.shortValue(),
                        blockSize == null ? client.getDefaultBlockSize(path) : blockSize.bytes(),
                        null));
    }

    /** As {@link #create}. */
    void append(FileSystem client, Path path, Writing writing) throws IOException {
        fill(
                client,
                writing,
                client instanceof DistributedFileSystem hdfs
                        ? hdfs.append(path, EnumSet.of(CreateFlag.APPEND, CreateFlag.SYNC_BLOCK), buffer(client), null)
                        : client.append(path, buffer(client)));
    }

    private static void fill(FileSystem client, Writing writing, FSDataOutputStream file) throws IOException {
        try (file) {
            writing.to(new KeptOpen(file));
            // Only HDFS itself is known to heed SYNC_BLOCK.
            if (!(client instanceof DistributedFileSystem)) file.hsync();
        }
    }

    private int buffer(FileSystem client) {
        return bufferSize == null
                ? client.getConf().getInt("io.file.buffer.size", 4096)
                : Math.clamp(bufferSize.bytes(), 1, 1 << 26);
    }

    /** Codecs close what they write to, which has yet to be synced. */
    private static final class KeptOpen extends java.io.FilterOutputStream {
        KeptOpen(OutputStream out) {
            super(out);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            out.write(bytes, offset, length);
        }

        @Override
        public void close() {}
    }
}
