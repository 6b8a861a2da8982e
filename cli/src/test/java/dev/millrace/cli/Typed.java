package dev.millrace.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** A command as a user typed it, run in this process. */
record Typed(int status, String out, String err) {
    static Typed millrace(Object... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        int status = Millrace.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
        return new Typed(status, out.toString(), err.toString());
    }
}
