package dev.millrace.script;

import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * @param engine The language, which must be Groovy.
 * @param file A file that holds the script, read when the step starts.
 * @param body The script itself, in place of a file.
 * @param modules Jars, and folders of jars or classes, for the script to use, with commas between.
 */
public record ScriptSettings(
        @Property(value = ScriptSource.ENGINE, formerly = "Script Language") @Default("Groovy")
        String engine,

        @Property(value = ScriptSource.FILE, environment = true) @Nullable
        Path file,

        @Property(ScriptSource.BODY) @Nullable String body,

        @Property(value = "Module Directory", environment = true) @Nullable
        String modules) {
    ScriptSource source() {
        ScriptSource.requireGroovy(engine);
        return new ScriptSource(file, body, modules);
    }
}
