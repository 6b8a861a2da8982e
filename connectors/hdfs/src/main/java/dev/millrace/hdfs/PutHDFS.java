package dev.millrace.hdfs;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Unsupported;
import dev.millrace.api.setting.When;
import dev.millrace.api.setting.Writes;
import dev.millrace.stores.PutStep;
import dev.millrace.stores.StoreException;
import dev.millrace.stores.files.PathText;
import dev.millrace.stores.files.Uploads;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.permission.AclEntryScope;
import org.jspecify.annotations.Nullable;

/**
 * Writes each FlowFile's content to a file in HDFS, named by its {@code filename} attribute. The file appears whole or not
 * at all, and is on the data nodes' disks before the FlowFile goes to {@code success}. While the cluster is away, in safe
 * mode or over a quota, FlowFiles wait.
 */
@Component(
        nifi = "org.apache.nifi.processors.hadoop.PutHDFS",
        bundle = "nifi-hadoop-nar",
        routes = {"success: Written and synced.", "failure: Not written, and penalized."})
public final class PutHDFS extends PutStep {
    /** The file's name, with the codec's extension. */
    @Writes
    static final String FILENAME = FlowFile.FILENAME;
    /** Its folder's full path. */
    @Writes
    static final String FOLDER = "absolute.hdfs.path";
    /** Its address, such as {@code hdfs://namenode:8020/data/a.csv}. */
    @Writes
    static final String URL = FetchHDFS.URL;
    /** Whether its folder had to be created. */
    @Writes
    static final String FOLDER_CREATED = "target.dir.created";

    private static final AttributeNames NAMES = AttributeNames.of(FILENAME, FOLDER, URL, FOLDER_CREATED);
    private static final String DIRECTORY = "Directory";
    private static final String CONFLICT = "Conflict Resolution Strategy";

    /**
     * @param directory The folder to write to, such as {@code /data/${region}}. It is created if it is missing.
     * @param conflict What to do if the folder has a file of that name.
     * @param appendMode How to append.
     * @param strategy Under which name the content is written.
     * @param codec How to compress it. The codec's extension is added to the name.
     * @param owner The user who is to own the file and a new folder. Changing it takes a superuser.
     * @param group The group that is to own them.
     */
    @Unsupported(
            value = "Resource Transfer Source",
            unless = {"FLOWFILE_CONTENT", "FlowFile Content"},
            advice = "Fetch the file into the FlowFile first.")
    @NoEffect(value = "File Resource Service", because = "It belongs to another Resource Transfer Source.")
    public record Settings(
            @Include HadoopSettings hadoop,
            @Property(DIRECTORY) Expression<String> directory,
            @Property(CONFLICT) @Default("FAIL") Conflict conflict,

            @Property("Append Mode") @When(property = CONFLICT, is = "APPEND") @Default("BYTES")
            AppendMode appendMode,

            @Property(value = "Writing Strategy", nifi23 = "writing-strategy") @Default("RENAME")
            Strategy strategy,

            @Property(value = Codec.PROPERTY, nifi23 = Codec.KEY_IN_NIFI_2_3) @Default("NONE")
            Codec codec,

            @Property("Remote Owner") @Nullable Expression<String> owner,
            @Property("Remote Group") @Nullable Expression<String> group,
            @Include Layout layout) {}

    public enum Conflict {
        /** Replaces the file, in one step. */
        @Choice("replace")
        REPLACE,
        /** Leaves the file, and sends the FlowFile to {@code success} unwritten. */
        @Choice("ignore")
        IGNORE,
        /** Leaves the file, and sends the FlowFile to {@code failure}. */
        @Choice("fail")
        FAIL,
        /** Adds to the file's end. A crash or an outage can leave a part of the content there, before all of it. */
        @Choice("append")
        APPEND
    }

    public enum AppendMode {
        /** Byte for byte. */
        @Choice("DEFAULT")
        BYTES,
        /** Both are Avro files of one schema, and the result is one too. */
        @Choice("AVRO")
        AVRO
    }

    public enum Strategy {
        /** A hidden one, until it is whole. */
        @Choice(value = "writeAndRename", label = "Write and rename")
        RENAME,
        /** Its own. Readers can see half a file, and a crash can leave one. */
        @Choice(value = "simpleWrite", label = "Simple write")
        IN_PLACE
    }

    private final Settings settings;
    private final Cluster cluster;
    private @Nullable Context context;
    private @Nullable Uploads uploads;

    public PutHDFS(Settings settings) {
        settings.codec().check();
        if (settings.appendMode() == AppendMode.AVRO && settings.codec().compresses())
            throw new SettingException(
                    Codec.PROPERTY, "Avro cannot be appended to a compressed file. Let the Avro writer compress.");
        this.settings = settings;
        cluster = new Cluster(settings.hadoop(), settings.layout()::adjust);
    }

    @Override
    public void start(Context started) {
        context = started;
        uploads = new Uploads(started, true);
    }

    @Override
    protected Written put(FlowFile file) throws IOException {
        String name = PathText.filename(file, DIRECTORY) + settings.codec().extension;
        HdfsTree tree = cluster.tree();
        String folder = tree.resolve(PathText.of(DIRECTORY, settings.directory(), file), requireNonNull(context));
        String path = PathText.join(folder, name);
        String address = tree.address(path);
        boolean isNewFolder = ready(tree, folder, file);
        Optional<HdfsFile> other = isNewFolder ? Optional.empty() : tree.find(path);
        if (other.filter(HdfsFile::isFolder).isPresent())
            throw refusal(address + " is a folder. Give the file another name.");

        boolean replace = settings.conflict() == Conflict.REPLACE;
        boolean isWritten = (replace || other.isEmpty()) && create(tree, folder, name, replace, file);
        if (!isWritten) {
            switch (settings.conflict()) {
                case APPEND -> append(tree, path, file);
                case IGNORE -> {
                    return Written.passedOver(file, Route.SUCCESS);
                }
                default -> throw refusal(address + " exists. Remove it, or change the " + CONFLICT + ".");
            }
        }
        return Written.at(address, file.with(NAMES, name, folder, address, Boolean.toString(isNewFolder)));
    }

    @Override
    public void close() throws IOException {
        cluster.close();
    }

    /** Returns whether the folder had to be created. */
    private boolean ready(HdfsTree tree, String folder, FlowFile file) throws StoreException {
        Optional<HdfsFile> found = tree.find(folder);
        if (found.isEmpty()) {
            tree.ask("make the folder", folder, (client, path) -> client.mkdirs(path));
            own(tree, folder, file);
        } else if (!found.get().isFolder()) {
            throw refusal(tree.address(folder) + " is a file, not a folder. Change the Directory.");
        }
        if (settings.layout().umask() != null && hasDefaultAcl(tree, folder)) {
            throw refusal(tree.address(folder)
                    + " has a default ACL, so HDFS would ignore the Permissions Umask. Remove one of the two.");
        }
        return found.isEmpty();
    }

    private static boolean hasDefaultAcl(HdfsTree tree, String folder) throws StoreException {
        return tree.ask(
                "read",
                folder,
                (client, path) -> client.getFileStatus(path).hasAcl()
                        && client.getAclStatus(path).getEntries().stream()
                                .anyMatch(entry -> entry.getScope() == AclEntryScope.DEFAULT));
    }

    /** Returns false if another writer has taken the name meanwhile. */
    private boolean create(HdfsTree tree, String folder, String name, boolean replace, FlowFile file)
            throws IOException {
        Uploads.Body body = path -> {
            tree.tell(
                    "write",
                    path,
                    (client, target) -> settings.layout().create(client, target, replace, encoded(tree, file)));
            own(tree, path, file);
        };
        if (settings.strategy() == Strategy.RENAME)
            return requireNonNull(uploads).hidden(tree, folder, name, replace, body);
        String path = PathText.join(folder, name);
        try {
            return Uploads.via(tree, path, path, replace, body);
        } catch (StoreException e) {
            if (e.getCause() instanceof FileAlreadyExistsException) return false;
            throw e;
        }
    }

    private void append(HdfsTree tree, String path, FlowFile file) throws StoreException {
        // An empty block would be the end of the file to Hadoop's codecs.
        if (file.content().size() == 0) return;
        tree.tell("append to", path, (client, target) -> {
            if (settings.appendMode() == AppendMode.AVRO)
                AvroAppend.append(file.content(), client, target, settings.layout());
            else settings.layout().append(client, target, encoded(tree, file));
        });
    }

    private Layout.Writing encoded(HdfsTree tree, FlowFile file) {
        if (!settings.codec().compresses()) return file.content()::writeTo;
        return out -> {
            try (OutputStream compressing =
                            settings.codec().in(tree.configuration()).createOutputStream(out);
                    InputStream in = file.content().open()) {
                // In small writes: after a large one, the block codecs end with an empty block, which hides what is
                // appended.
                org.apache.hadoop.io.IOUtils.copyBytes(in, compressing, 1 << 16);
            }
        };
    }

    private void own(HdfsTree tree, String path, FlowFile file) {
        String owner = name(settings.owner(), file);
        String group = name(settings.group(), file);
        if (owner == null && group == null) return;
        try {
            tree.tell("change the owner of", path, (client, target) -> client.setOwner(target, owner, group));
        } catch (StoreException e) {
            requireNonNull(context).report(Severity.WARN, e.getMessage() + " " + file + " is written all the same.");
        }
    }

    private static @Nullable String name(@Nullable Expression<String> setting, FlowFile file) {
        String name = setting == null ? "" : setting.evaluate(file).strip();
        return name.isEmpty() ? null : name;
    }

    private static StoreException refusal(String message) {
        return new StoreException(StoreException.Kind.OTHER, message, null);
    }
}
