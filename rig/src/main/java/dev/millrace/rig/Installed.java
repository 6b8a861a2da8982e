package dev.millrace.rig;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.opentest4j.TestAbortedException;

/** Finds the servers that tests need and Maven cannot bring. */
public final class Installed {
    private static final String ALL_SERVERS = "MILLRACE_ALL_SERVERS";

    private Installed() {}

    /**
     * The program of this full path, or of this name on the PATH. If there is none the test is skipped, or fails where
     * {@code MILLRACE_ALL_SERVERS} is set.
     */
    public static Path program(String name) {
        for (String folder : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator)) {
            Path program = Path.of(folder).resolve(name);
            if (Files.isExecutable(program)) return program;
        }
        String missing = name + " is not installed";
        if (System.getenv(ALL_SERVERS) != null) throw new AssertionError(missing + ", and " + ALL_SERVERS + " is set");
        throw new TestAbortedException(missing);
    }
}
