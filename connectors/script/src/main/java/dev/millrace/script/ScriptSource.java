package dev.millrace.script;

import dev.millrace.api.setting.SettingException;
import java.nio.file.Path;
import org.codehaus.groovy.control.CompilationFailedException;
import org.codehaus.groovy.control.SourceUnit;
import org.jspecify.annotations.Nullable;

/**
 * Where a step's Groovy comes from.
 *
 * @param libraries jars, and folders of jars or classes, with commas or semicolons between
 */
record ScriptSource(
        @Nullable Path file,
        @Nullable String body,
        @Nullable String libraries) {
    static final String FILE = "Script File";
    static final String BODY = "Script Body";
    static final String ENGINE = "Script Engine";

    /** Checks no more than the syntax, since compiling Groovy can run it. */
    ScriptSource {
        if ((file == null) == (body == null))
            throw new SettingException(BODY, "give either this or \"" + FILE + "\", and not both.");
        try {
            if (body != null) {
                SourceUnit unit = SourceUnit.create(CompiledScript.NAME, body);
                unit.parse();
                unit.completePhase();
                unit.nextPhase();
                unit.convert();
            }
        } catch (CompilationFailedException e) {
            throw new SettingException(BODY, CompiledScript.explain(e));
        }
    }

    static void requireGroovy(String engine) {
        if (engine.equalsIgnoreCase("Groovy")) return;
        throw new SettingException(
                ENGINE,
                "Millrace runs scripts in Groovy only, and not in " + engine
                        + ". Rewrite this one in Groovy, which has the same session, or run it as a program with ExecuteStreamCommand.");
    }
}
