package dev.millrace.bench.components;

import dev.millrace.api.FlowFile;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A case's input: so many FlowFiles of so many records each. */
record Load(Format format, int count, int records) {
    private static final int SMALL_RECORDS = 5;
    private static final int SMALL_BATCH = 1000;
    private static final byte[] PACKAGE_HEADER = "NiFiFF3".getBytes(java.nio.charset.StandardCharsets.UTF_8);

    static Load small(Case of) {
        return new Load(of.input, of.small, SMALL_RECORDS);
    }

    static Load large(Case of) {
        return new Load(of.input, of.large, of.records);
    }

    /** Small FlowFiles come packaged, so that a transaction brings many of them. */
    boolean isPackaged() {
        return records == SMALL_RECORDS;
    }

    int batch() {
        return isPackaged() ? Math.min(count, SMALL_BATCH) : 1;
    }

    /** A folder with a file for each FlowFile, named by its number. It is made when first asked for. */
    Path files(Path cache) throws IOException {
        Path folder = cache.resolve(format + "-" + count + "-" + records);
        if (Files.exists(folder)) return folder;
        Files.createDirectories(folder);
        for (int number = 0; number < count; number++) {
            try (var out = new BufferedOutputStream(Files.newOutputStream(folder.resolve(Integer.toString(number))))) {
                format.write(number * records, records, out);
            }
        }
        return folder;
    }

    /** A folder with a file for each transaction. */
    Path transactions(Path cache) throws IOException {
        if (!isPackaged()) return files(cache);
        Path folder = cache.resolve(format + "-" + count + "-packaged");
        if (Files.exists(folder)) return folder;
        Files.createDirectories(folder);
        for (int first = 0; first < count; first += batch()) {
            var packaged = new ByteArrayOutputStream();
            for (int number = first; number < Math.min(count, first + batch()); number++) {
                pack(number, new DataOutputStream(packaged));
            }
            Files.write(folder.resolve(Integer.toString(first)), packaged.toByteArray());
        }
        return folder;
    }

    /** Writes NiFi's FlowFile packaging, version 3, with one attribute. */
    private void pack(int number, DataOutputStream out) throws IOException {
        var content = new ByteArrayOutputStream();
        format.write(number * records, records, content);
        out.write(PACKAGE_HEADER);
        out.writeShort(1);
        out.writeUTF(FlowFile.FILENAME);
        out.writeUTF(Integer.toString(number));
        out.writeLong(content.size());
        content.writeTo(out);
    }
}
