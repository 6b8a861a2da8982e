package dev.millrace.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CoreArchiveTest {
    static Release release;

    @BeforeAll
    static void unpack(@TempDir Path folder) throws Exception {
        release = Release.unpack(Files.createDirectory(folder.resolve("with a space")));
    }

    @Test
    void namesTheArchiveThatAFlowNeeds() throws Exception {
        Files.writeString(release.folder().resolve("flow.yaml"), """
                steps:
                  List:
                    ListS3: {Bucket: orders}
                    terminate: [success]
                """);
        var lacking = release.millrace("check", "flow.yaml");
        assertThat(lacking.status()).isOne();
        assertThat(lacking.output()).contains("connector s3, which is not installed", "millrace-s3");

        release.add("millrace-s3");
        assertThat(release.millrace("check", "flow.yaml").output()).doesNotContain("not installed", "has no component");
    }

    @Test
    void completesCommandsAndOptions() throws Exception {
        String script = """
                source "$0"
                compopt() { :; } # The real one works only at a prompt.
                offer() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); COMP_LINE="$*"; _complete_millrace; echo "${COMPREPLY[@]}"; }
                offer millrace serv
                offer millrace run --unt
                """;
        var offered = release.run(
                "bash",
                "-c",
                script,
                release.home().resolve("completion/millrace.bash").toString());
        assertThat(offered.output().lines()).containsExactly("serve", "--until-idle");
    }

    @Test
    @Tag("slow")
    void runsTheDemo() throws Exception {
        var demo = release.millrace("demo", "--records", "20000", "--exit");
        assertThat(demo.status()).as(demo.output()).isZero();
    }
}
