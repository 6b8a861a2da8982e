package dev.millrace.processors.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.When;
import dev.millrace.processors.file.FileErrors;
import dev.millrace.processors.file.PathSetting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What goes around and between contents that are joined end to end. Expressions see the first member.
 *
 * @param source What the header, footer and demarcator are.
 * @param header Goes before the first member.
 * @param footer Goes after the last member.
 * @param demarcator Goes between members.
 */
public record Delimiters(
        @Property("Delimiter Strategy") @Default("NONE") @When(property = "Merge Format", is = "BINARY")
        Origin source,

        @Property(value = "Header", nifi23 = "Header File")
        @When(
                property = "Delimiter Strategy",
                is = {"FILE", "TEXT"})
        @Nullable
        Expression<String> header,

        @Property(value = "Footer", nifi23 = "Footer File")
        @When(
                property = "Delimiter Strategy",
                is = {"FILE", "TEXT"})
        @Nullable
        Expression<String> footer,

        @Property(value = "Demarcator", nifi23 = "Demarcator File")
        @When(
                property = "Delimiter Strategy",
                is = {"FILE", "TEXT"})
        @Nullable
        Expression<String> demarcator) {

    public enum Origin {
        /** There are none. */
        @Choice("Do Not Use Delimiters")
        NONE,
        /** The names of files that hold them. */
        @Choice("Filename")
        FILE,
        /** The text itself, written in UTF-8. */
        @Choice("Text")
        TEXT
    }

    record Values(byte[] header, byte[] demarcator, byte[] footer) {}

    Values evaluate(FlowFile first) {
        return new Values(
                bytes("Header", header, first), bytes("Demarcator", demarcator, first), bytes("Footer", footer, first));
    }

    /** Finds a wrong file name before any data has to fail for it. */
    void checkFiles() throws IOException {
        if (source != Origin.FILE) return;
        for (Expression<String> setting : Arrays.asList(header, demarcator, footer)) {
            String name = setting == null ? null : setting.constant().orElse(null);
            if (name != null && !Files.isRegularFile(Path.of(name))) {
                throw new IOException("There is no delimiter file \"" + name
                        + "\". Create it, or set Delimiter Strategy to Text if this is the delimiter itself.");
            }
        }
    }

    private byte[] bytes(String property, @Nullable Expression<String> setting, FlowFile first) {
        if (setting == null || source == Origin.NONE) return new byte[0];
        if (source == Origin.TEXT) return setting.evaluate(first).getBytes(UTF_8);
        Path file = new PathSetting(property, setting).evaluate(first);
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new BadDataException(
                    "Cannot read the %s file %s: %s.".formatted(property, file, FileErrors.reason(e)), e);
        }
    }
}
