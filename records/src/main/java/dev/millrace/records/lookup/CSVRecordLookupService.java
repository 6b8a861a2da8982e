package dev.millrace.records.lookup;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.api.Severity;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.LookupService;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.records.csv.CsvFormat;
import dev.millrace.records.csv.CustomFormat;
import dev.millrace.records.csv.Dialect;
import dev.millrace.records.csv.Row;
import dev.millrace.records.csv.Table;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Looks up rows of a CSV file by one column, and gives the other columns as a record of strings. The first row names
 * the columns. The file is held in memory, and read again when it changes.
 */
@Component(nifi = "org.apache.nifi.lookup.CSVRecordLookupService", bundle = "nifi-lookup-services-nar")
public final class CSVRecordLookupService implements LookupService {
    /** A file that changed more recently than this may be half written, so the last table still serves. */
    private static final Duration SETTLING_TIME = Duration.ofSeconds(1);

    /**
     * @param file The path of the CSV file.
     * @param format The kind of CSV.
     * @param charset The encoding of the file.
     * @param keyColumn The name of the column that holds the keys.
     * @param ignoresDuplicates Whether several rows may have the same key, in which case the last counts.
     */
    @NoEffect(value = "Quote Mode", because = "It applies to writing, and the file is only read.")
    public record Settings(
            @Property(value = "CSV File", nifi23 = "csv-file", environment = true)
            Path file,

            @Property(value = CsvFormat.PROPERTY, formerly = "csv-format") @Default("DEFAULT")
            CsvFormat format,

            @Property(value = "Character Set", environment = true) @Default("UTF-8")
            Charset charset,

            @Property(value = "Lookup Key Column", nifi23 = "lookup-key-column", environment = true)
            String keyColumn,

            @Property(value = "Ignore Duplicates", nifi23 = "ignore-duplicates") @Default("true")
            boolean ignoresDuplicates,

            @Include CustomFormat custom) {}

    /** What tells one state of the file from another. */
    private record Stamp(
            FileTime modified, long size, @Nullable Object identity) {
        boolean isSettled() {
            return Math.abs(System.currentTimeMillis() - modified.toMillis()) >= SETTLING_TIME.toMillis();
        }

        boolean isSame(Stamp other) {
            return modified.equals(other.modified) && size == other.size && Objects.equals(identity, other.identity);
        }
    }

    private record Loaded(Stamp stamp, Map<String, DataRecord> rows) {}

    private final Settings settings;
    private final Dialect dialect;
    private @Nullable Context context;
    private volatile @Nullable Loaded loaded;

    public CSVRecordLookupService(Settings settings) {
        this.settings = settings;
        Dialect constant = settings.custom().constant(settings.format());
        dialect = constant != null ? constant : settings.custom().evaluate(FlowFile.create(Bytes.EMPTY, 0));
    }

    @Override
    public void start(Context startedIn) throws IOException {
        context = startedIn;
        try {
            reload(stamp());
        } catch (IOException | BadDataException e) {
            throw new IOException(describe(e), e);
        }
    }

    @Override
    public List<String> keyNames() {
        return List.of("key");
    }

    @Override
    public @Nullable Object[] lookUp(List<Object> keys, FlowFile attributes) {
        Map<String, DataRecord> rows = current().rows();
        @Nullable Object[] found = new Object[keys.size()];
        for (int i = 0; i < found.length; i++) found[i] = rows.get(Values.text(keys.get(i)));
        return found;
    }

    /** While the file is missing or wrong, data waits: the old rows would give answers that are no longer true. */
    private Loaded current() {
        try {
            Loaded last = requireNonNull(loaded, "the service has not started");
            Stamp stamp = stamp();
            return stamp.isSame(last.stamp()) || !stamp.isSettled() ? last : reload(stamp);
        } catch (IOException | BadDataException e) {
            throw new OutageException(describe(e), e);
        }
    }

    private Stamp stamp() throws IOException {
        BasicFileAttributes file = Files.readAttributes(settings.file(), BasicFileAttributes.class);
        return new Stamp(file.lastModifiedTime(), file.size(), file.fileKey());
    }

    private synchronized Loaded reload(Stamp stamp) throws IOException {
        Loaded last = loaded;
        if (last != null && last.stamp().isSame(stamp)) return last;
        try (Table table = Table.open(Files.newInputStream(settings.file()), settings.charset(), dialect)) {
            var fresh = new Loaded(stamp, read(table));
            if (last != null && !stamp().isSame(stamp)) return last;
            loaded = fresh;
            return fresh;
        }
    }

    private Map<String, DataRecord> read(Table table) throws IOException {
        List<String> header = table.readFieldNames(true);
        int keyColumn = keyColumn(header);
        var fields = new ArrayList<Field>();
        for (String name : header) fields.add(Field.optional(name, Type.Simple.STRING));
        fields.remove(keyColumn);
        var schema = new Schema(fields);
        var rows = new HashMap<String, DataRecord>();
        // Many keys often have the same values. One record for them all keeps the table small enough for the CPU's
        // cache.
        var distinct = new HashMap<List<@Nullable Object>, DataRecord>();
        long repeats = 0;
        for (Row row = table.next(); row != null; row = table.next()) {
            String key = row.value(keyColumn);
            if (key == null || key.isBlank()) throw row.problem("the key is empty. Fill it in, or remove the row.");
            @Nullable Object[] values = values(schema, row, keyColumn);
            DataRecord record = distinct.computeIfAbsent(Arrays.asList(values), first -> DataRecord.of(schema, values));
            if (rows.put(key, record) == null) continue;
            repeats++;
            if (!settings.ignoresDuplicates()) {
                throw row.problem("an earlier row has the key \"" + key
                        + "\" too. Remove one, or set \"Ignore Duplicates\" to true.");
            }
        }
        if (repeats > 0) warn("repeats a key in " + repeats + " of its rows. The last row of each key is used.");
        if (rows.isEmpty()) warn("has no rows, so no key will be found.");
        return rows;
    }

    private static @Nullable Object[] values(Schema schema, Row row, int keyColumn) {
        @Nullable Object[] values = new Object[schema.fields().size()];
        for (int i = 0; i < values.length; i++) {
            int column = i < keyColumn ? i : i + 1;
            values[i] = column < row.size() ? row.value(column) : null;
        }
        return values;
    }

    private int keyColumn(List<String> header) {
        int column = header.indexOf(settings.keyColumn());
        for (int i = 0; column < 0 && i < header.size(); i++) {
            if (header.get(i).equalsIgnoreCase(settings.keyColumn())) column = i;
        }
        if (column >= 0) return column;
        throw new BadDataException(
                header.isEmpty()
                        ? "it is empty. It needs a header with the column \"" + settings.keyColumn() + "\"."
                        : "it has no column \"" + settings.keyColumn() + "\". Set \"Lookup Key Column\" to one of "
                                + header + ".");
    }

    private void warn(String finding) {
        requireNonNull(context).report(Severity.WARN, "The lookup file " + settings.file() + " " + finding);
    }

    private String describe(Exception failure) {
        String cause = switch (failure) {
            case NoSuchFileException missing -> "there is no such file. Create it, or correct \"CSV File\".";
            case AccessDeniedException denied -> "permission is denied. Let the user that runs Millrace read it.";
            default -> failure.getMessage();
        };
        return "cannot load the lookup file " + settings.file().toAbsolutePath() + ": " + cause;
    }
}
