package dev.millrace.records.lookup;

import static dev.millrace.records.Formats.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.Context;
import dev.millrace.api.OutageException;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.LookupService;
import dev.millrace.records.Formats;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CSVRecordLookupServiceTest {
    @TempDir
    Path folder;

    private final List<String> bulletins = new ArrayList<>();

    private Path save(String csv, int minutesAgo) throws IOException {
        Path path = Files.writeString(folder.resolve("zips.csv"), csv);
        return Files.setLastModifiedTime(path, FileTime.from(Instant.now().minus(Duration.ofMinutes(minutesAgo))));
    }

    private LookupService service(Path path, String ignoresDuplicates) throws IOException {
        LookupService service = Formats.service(
                CSVRecordLookupService.class,
                "CSV File",
                path.toString(),
                "Lookup Key Column",
                "zip",
                "Ignore Duplicates",
                ignoresDuplicates);
        // The service asks its context for nothing but to post bulletins.
        service.start((Context) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Context.class},
                (context, report, arguments) -> bulletins.add(arguments[1].toString())));
        return service;
    }

    private static List<@Nullable Object> find(LookupService service, Object... keys) {
        var found = new ArrayList<@Nullable Object>();
        for (Object row : service.lookUp(List.of(keys), file("")))
            found.add(row == null ? null : Formats.values((DataRecord) row));
        return found;
    }

    @Test
    void givesTheOtherColumnsAsStrings() throws IOException {
        Path path = save(
                "\uFEFFcity,ZIP,code\r\nOld,10115,1\r\n\"Berlin, Mitte\",10115,007\r\n\r\nZürich,08001,\r\nOslo,150\r\n",
                1);
        assertThat(find(service(path, "true"), 10115, "08001", "8001", "150"))
                .containsExactly(
                        List.of("Berlin, Mitte", "007"), List.of("Zürich", ""), null, Arrays.asList("Oslo", null));
        assertThat(bulletins).singleElement().asString().contains("repeats a key in 1 of its rows");
    }

    @Test
    void readsTheFileAgainWhenItChangesAndWaitsWhileItIsWrong() throws IOException {
        Path path = save("zip,city\n1,Old\n", 3);
        LookupService service = service(path, "true");
        assertThat(find(service, "1")).containsExactly(List.of("Old"));

        Files.delete(path);
        assertThatThrownBy(() -> find(service, "1"))
                .isInstanceOf(OutageException.class)
                .hasMessageContaining("there is no such file");
        save("zip,city\n1,\"New\n", 2);
        assertThatThrownBy(() -> find(service, "1"))
                .isInstanceOf(OutageException.class)
                .hasMessageContaining("line 2");
        save("zip,city\n1,New\n", 1);
        assertThat(find(service, "1")).containsExactly(List.of("New"));
    }

    @Test
    void saysThatTheFileIsMissing() {
        Path missing = folder.resolve("missing.csv");
        assertThatThrownBy(() -> service(missing, "true"))
                .hasMessageContaining("cannot load the lookup file " + missing + ": there is no such file");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            code,city¶1,x    | it has no column "zip". Set "Lookup Key Column" to one of [code, city]
            zip;city¶1;x     | line 1: the values seem to be separated by ";"
            zip,city¶,x      | line 2: the key is empty
            zip,city¶1,x¶1,y | line 3: an earlier row has the key "1" too
            """)
    void saysWhatIsWrongWithTheFile(String csv, String message) throws IOException {
        Path path = save(csv.replace('¶', '\n'), 1);
        assertThatThrownBy(() -> service(path, "false")).hasMessageContaining(message);
    }
}
