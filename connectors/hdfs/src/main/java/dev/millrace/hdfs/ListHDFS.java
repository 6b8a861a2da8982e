package dev.millrace.hdfs;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Writes;
import dev.millrace.stores.files.FileFields;
import dev.millrace.stores.files.Limits;
import dev.millrace.stores.files.ListedFile;
import dev.millrace.stores.files.Mode;
import dev.millrace.stores.files.TreeWalk;
import dev.millrace.stores.listing.ListSource;
import dev.millrace.stores.listing.ListingSettings;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/**
 * Sends an empty FlowFile for each file in HDFS that is new or has changed, for FetchHDFS to fill. The files stay as they
 * are. One that is moved in with an old time is listed too.
 */
@Component(
        nifi = "org.apache.nifi.processors.hadoop.ListHDFS",
        bundle = "nifi-hadoop-nar",
        routes = {"success: Each file, or each listing as records."})
public final class ListHDFS extends ListSource {
    /** The file's name. */
    @Writes
    static final String FILENAME = FlowFile.FILENAME;
    /** Its folder's full path. */
    @Writes
    static final String PATH = FlowFile.PATH;
    /** The user who owns it. */
    @Writes
    static final String OWNER = "hdfs.owner";
    /** Its group. */
    @Writes
    static final String GROUP = "hdfs.group";
    /** When it was last changed, in milliseconds since 1970. */
    @Writes
    static final String MODIFIED = "hdfs.lastModified";
    /** Its length in bytes. */
    @Writes
    static final String LENGTH = "hdfs.length";
    /** How many copies HDFS keeps of it. */
    @Writes
    static final String REPLICATION = "hdfs.replication";
    /** Such as {@code rw-r--r--}. */
    @Writes
    static final String PERMISSIONS = "hdfs.permissions";

    private static final AttributeNames NAMES =
            AttributeNames.of(FILENAME, PATH, OWNER, GROUP, MODIFIED, LENGTH, REPLICATION, PERMISSIONS);

    private static final Schema SCHEMA = new Schema(Stream.concat(
                    FileFields.COMMON.stream(),
                    Stream.of(
                            Field.optional("replication", Type.Simple.INT),
                            Field.optional("symLink", Type.Simple.BOOLEAN),
                            Field.optional("encrypted", Type.Simple.BOOLEAN),
                            Field.optional("erasureCoded", Type.Simple.BOOLEAN)))
            .toList());

    /** Ends the name of a file that {@code hdfs dfs -put} is still writing. */
    private static final String UNFINISHED = "_COPYING_";

    /**
     * @param directory The folder to list.
     * @param recurse Whether to look in subfolders too.
     * @param writer If set, each listing is one FlowFile with a record for each file.
     * @param filter A regular expression that must match as a whole.
     * @param mode What it must match.
     * @param minAge How long a file must have gone unchanged. Set it where files are written in place.
     * @param maxAge Files that were last changed longer ago are left alone.
     */
    @NoEffect(value = "Distributed Cache Service", because = "NiFi only read the state of its first releases from it.")
    public record Settings(
            @Include HadoopSettings hadoop,
            @Property("Directory") Expression<String> directory,

            @Property("Recurse Subdirectories") @Default("true")
            boolean recurse,

            @Property(value = "Record Writer", nifi23 = "record-writer") @Nullable
            RecordWriter writer,

            @Property("File Filter") @Default("[^\\.].*") Pattern filter,

            @Property(value = "File Filter Mode", nifi23 = "file-filter-mode") @Default("FOLDERS_AND_FILES")
            FilterMode mode,

            @Property(value = "Minimum File Age", nifi23 = "minimum-file-age") @Nullable
            Duration minAge,

            @Property(value = "Maximum File Age", nifi23 = "maximum-file-age") @Nullable
            Duration maxAge) {}

    public enum FilterMode {
        /** The file's name, and that of each folder between the Directory and it. */
        @Choice(value = "filter-mode-directories-and-files", label = "Directories and Files")
        FOLDERS_AND_FILES,
        /** The file's name. */
        @Choice(value = "filter-mode-files-only", label = "Files Only")
        FILES,
        /** The file's full path, with or without {@code hdfs://host:port}. */
        @Choice(value = "filter-mode-full-path", label = "Full Path")
        FULL_PATH
    }

    private final Settings settings;
    private final Limits limits;
    private final Cluster cluster;

    public ListHDFS(Settings settings) {
        super(ListingSettings.of(ListingSettings.Strategy.TIMESTAMPS, settings.writer()));
        this.settings = settings;
        Duration minAge = Objects.requireNonNullElse(settings.minAge(), Duration.ZERO);
        Duration maxAge = settings.maxAge();
        if (maxAge != null && minAge.compareTo(maxAge) > 0)
            throw new SettingException(
                    "Minimum File Age", "It is above the Maximum File Age, so nothing would be listed.");
        limits = new Limits(minAge, maxAge, new DataSize(0), null);
        cluster = new Cluster(settings.hadoop());
    }

    @Override
    protected String place() {
        return cluster.tree().address(root());
    }

    @Override
    protected void list(Entries entries) throws IOException {
        HdfsTree tree = cluster.tree();
        new TreeWalk<>(tree, limits, context()).through(root(), this::enters, file -> {
            if (isWanted(file, tree)) entries.add(new Entry(file));
        });
    }

    @Override
    public void close() throws IOException {
        cluster.close();
    }

    private String root() {
        return cluster.tree().resolve(settings.directory().evaluate(), context());
    }

    private boolean enters(HdfsFile folder) {
        return settings.recurse() && (settings.mode() != FilterMode.FOLDERS_AND_FILES || matches(folder.name()));
    }

    private boolean isWanted(HdfsFile file, HdfsTree tree) {
        if (file.path().endsWith(UNFINISHED)) return false;
        if (settings.mode() != FilterMode.FULL_PATH) return matches(file.name());
        return matches(file.path()) || matches(tree.address(file.path()));
    }

    private boolean matches(String text) {
        return settings.filter().matcher(text).matches();
    }

    private record Entry(HdfsFile file) implements ListedFile {
        @Override
        public FlowFile describe(FlowFile empty) {
            FileStatus status = file.status();
            return empty.with(
                    NAMES,
                    file.name(),
                    folder(),
                    status.getOwner(),
                    status.getGroup(),
                    modified(),
                    file.size(),
                    (int) status.getReplication(),
                    mode());
        }

        @Override
        public DataRecord toRecord() {
            FileStatus status = file.status();
            return DataRecord.of(
                    SCHEMA,
                    file.name(),
                    folder(),
                    false,
                    file.size(),
                    Instant.ofEpochMilli(modified()),
                    mode().toString(),
                    status.getOwner(),
                    status.getGroup(),
                    (int) status.getReplication(),
                    status.isSymlink(),
                    status.isEncrypted(),
                    status.isErasureCoded());
        }

        private String folder() {
            return file.folder().isEmpty() ? "/" : file.folder();
        }

        private Mode mode() {
            return new Mode(file.status().getPermission().toShort());
        }
    }
}
