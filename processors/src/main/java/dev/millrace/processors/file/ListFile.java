package dev.millrace.processors.file;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Writes;
import dev.millrace.stores.files.FileFields;
import dev.millrace.stores.files.Timestamp;
import dev.millrace.stores.listing.ListSource;
import dev.millrace.stores.listing.Listed;
import dev.millrace.stores.listing.ListingSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/**
 * Sends an empty FlowFile for each file of a folder that is new or has changed, for FetchFile to fill. The files stay
 * as they are. One that arrives with an old time is listed too.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.ListFile",
        routes = {"success: Each file, or each listing as records."})
public final class ListFile extends ListSource {
    /** The file's name. */
    @Writes
    static final String FILENAME = FlowFile.FILENAME;

    /** Its folder below the Input Directory, such as {@code 2026/03/}; for the Input Directory itself, {@code ./}. */
    @Writes
    static final String PATH = FlowFile.PATH;

    /** Its folder's full path, ending in {@code /}. */
    @Writes
    static final String ABSOLUTE_PATH = GetFile.ABSOLUTE_PATH;

    /** Its length in bytes. */
    @Writes
    static final String SIZE = "file.size";

    /** When it was last changed, such as {@code 2026-03-01T14:30:00+0100}. */
    @Writes
    static final String MODIFIED = GetFile.MODIFIED;

    private static final AttributeNames NAMES = AttributeNames.of(FILENAME, PATH, ABSOLUTE_PATH, SIZE, MODIFIED);

    /**
     * @param directory The folder to list.
     * @param location Whose disk it is on.
     * @param details Whether to add {@code file.creationTime}, {@code file.lastAccessTime}, {@code file.owner},
     *     {@code file.group} and {@code file.permissions}, as GetFile does.
     */
    @NoEffect(
            value = {"Track Performance", "track-performance"},
            because = "It makes NiFi log how long the disk takes.")
    @NoEffect(
            value = {"Maximum Number of Files to Track", "max-performance-metrics"},
            because = "It belongs to Track Performance.")
    @NoEffect(
            value = {"Max Disk Operation Time", "max-operation-time"},
            because = "It makes NiFi warn of a slow disk.")
    @NoEffect(
            value = {"Max Directory Listing Time", "max-listing-time"},
            because = "It makes NiFi warn of a slow disk.")
    public record Settings(
            @Property(value = "Input Directory", environment = true)
            Path directory,

            @Property("Input Directory Location") @Default("LOCAL")
            Location location,

            @Include FileSelection selection,

            @Property("Include File Attributes") @Default("true")
            boolean details,

            @Include ListingSettings listing) {}

    private final Settings settings;
    private final Path root;
    private final FileDescriber describer;

    public ListFile(Settings settings) {
        super(settings.listing());
        this.settings = settings;
        root = settings.directory().toAbsolutePath().normalize();
        describer = new FileDescriber(root);
    }

    @Override
    public boolean primaryOnly() {
        return settings.location() == Location.REMOTE;
    }

    @Override
    protected String place() {
        return "file://" + root;
    }

    @Override
    protected void list(Entries entries) {
        if (!Files.isDirectory(root)) throw new OutageException(Inbox.missing(root));
        FileSelection selection = settings.selection();
        Instant now = context().clock().instant();
        FolderWalk.through(root, selection.recurse(), context(), (file, facts) -> {
            if (!selection.accepts(facts, now) || !selection.isOldEnough(facts, now) || !selection.acceptsName(file))
                return;
            Path relative = file.subpath(root.getNameCount(), file.getNameCount());
            if (selection.acceptsFolder(relative.resolveSibling(""))) entries.add(new Entry(relative, facts));
        });
    }

    private final class Entry implements Listed {
        private final Path relative;
        private final BasicFileAttributes facts;

        Entry(Path relative, BasicFileAttributes facts) {
            this.relative = relative;
            this.facts = facts;
        }

        @Override
        public String key() {
            return relative.toString();
        }

        @Override
        public long modified() {
            return facts.lastModifiedTime().toMillis();
        }

        @Override
        public String version() {
            return facts.size() + " " + facts.lastModifiedTime().to(TimeUnit.NANOSECONDS) % 1_000_000;
        }

        @Override
        public FlowFile describe(FlowFile empty) throws IOException {
            Path folder = relative.getParent();
            FlowFile file = settings.details() ? withDetails(empty) : empty;
            return file.with(
                    NAMES,
                    name(),
                    folder == null ? "./" : folder + "/",
                    absoluteFolder() + "/",
                    facts.size(),
                    new Timestamp(facts.lastModifiedTime()));
        }

        @Override
        public DataRecord toRecord() {
            return DataRecord.of(
                    FileFields.SCHEMA,
                    name(),
                    absoluteFolder(),
                    false,
                    facts.size(),
                    Instant.ofEpochMilli(modified()),
                    null,
                    null,
                    null);
        }

        private FlowFile withDetails(FlowFile file) throws IOException {
            try {
                return file.with(FileDescriber.NAMES, describer.describe(root.resolve(relative), facts));
            } catch (NoSuchFileException goneSinceListed) {
                return file;
            }
        }

        private String name() {
            return relative.getFileName().toString();
        }

        private String absoluteFolder() {
            return root.resolve(relative).resolveSibling("").toString();
        }
    }
}
