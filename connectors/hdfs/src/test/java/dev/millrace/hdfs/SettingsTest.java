package dev.millrace.hdfs;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsTest {
    @TempDir
    Path folder;

    private ProcessorAssert put(String... settings) throws IOException {
        return assertThatProcessor(PutHDFS.class)
                .with(
                        "Hadoop Configuration Resources",
                        MiniCluster.siteFile(folder.resolve("core-site.xml"), settings)
                                .toString())
                .with("Directory", folder.resolve("out").toString())
                .given(textFile("hello", "filename", "a.txt"));
    }

    private String complaint(ProcessorAssert step) {
        Outcome outcome = step.run();
        assertThat(outcome.stuck()).isNotEmpty();
        assertThat(folder.resolve("out")).doesNotExist();
        return outcome.bulletins().getFirst();
    }

    @Test
    void writesToTheLocalDiskOnlyIfTold() throws IOException {
        assertThat(complaint(put())).contains("sets fs.defaultFS");
        put("fs.defaultFS", "file:///").run();
        assertThat(folder.resolve("out").toFile().list()).containsExactly("a.txt");
        assertThat(folder.resolve("out/a.txt")).hasContent("hello");
    }

    @Test
    void namesAFileThatItCannotRead() throws IOException {
        Path file = folder.resolve("other.xml");
        assertThat(complaint(put().with("Hadoop Configuration Resources", file.toString())))
                .contains("Cannot read " + file + ": There is no such file.");
        Files.writeString(file, "<configuration><property>");
        assertThat(complaint(put().with("Hadoop Configuration Resources", file.toString())))
                .contains("Cannot read " + file, "EOF");
    }

    @Test
    void refusesWhatItLacks() throws IOException {
        put().with("Kerberos Principal", "nifi@EXAMPLE.COM").isRefused("Kerberos Principal", "simple authentication");
        put().with("Compression codec", "LZO").isRefused("LZO is not supported");
        put().with("Permissions umask", "999").isRefused("not a umask");
        assertThat(complaint(put("fs.defaultFS", "file:///", "hadoop.security.authentication", "kerberos")))
                .contains("asks for Kerberos");
    }
}
