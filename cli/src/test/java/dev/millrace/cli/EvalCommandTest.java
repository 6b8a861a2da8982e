package dev.millrace.cli;

import static dev.millrace.cli.Typed.millrace;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvalCommandTest {
    @TempDir
    Path folder;

    @Test
    void evaluatesAnExpression() {
        assertThat(millrace("eval", "${who:toUpper()} #{n}", "who=a=b", "n=1")).isEqualTo(new Typed(0, "A=B 1\n", ""));
    }

    @Test
    void explainsWhatIsWrong() {
        assertThat(millrace("eval", "${who:toUper()}"))
                .matches(typed -> typed.status() == 2 && typed.err().contains("toUpper"));
        assertThat(millrace("eval", "#{n}").err()).contains("The parameter \"n\" has no value");
        assertThat(millrace("eval", "/a").err()).contains("give a RecordPath a FILE");
        assertThat(millrace("eval", "/a", folder.resolve("absent.json")).err()).contains("absent.json is not a file");
    }

    @Test
    void printsALineForEachResultOfAPath() throws IOException {
        Path json = Files.writeString(
                folder.resolve("a.JSON"), "{\"address\":{\"zip\":\"0\\n1\"}}\n{\"address\":{\"zip\":null}}");
        assertThat(millrace("eval", "/address/zip", json)).isEqualTo(new Typed(0, "0\\n1\nnull\n", ""));
        Path csv = Files.writeString(folder.resolve("a.txt"), "id;zip\n1;00123\n");
        assertThat(millrace("eval", "/zip", csv).err()).contains("Add --format");
        assertThat(millrace("eval", "/zip", csv, "--format", "csv", "Value Separator=;"))
                .isEqualTo(new Typed(0, "00123\n", ""));
    }

    @Test
    void failsOnBadData() throws IOException {
        Typed eval = millrace("eval", "/a", Files.writeString(folder.resolve("a.json"), "{\"a\":1}\n{\"a\":"));
        assertThat(eval.status()).isEqualTo(1);
        assertThat(eval.err()).contains("a.json: ", "line 2");
    }
}
