package dev.millrace.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** The millrace command in a process of its own. */
final class Launched implements AutoCloseable {
    private final Process process;
    private final Path log;

    private Launched(Process process, Path log) {
        this.process = process;
        this.log = log;
    }

    static Launched start(Path folder, List<String> javaOptions, String... arguments) throws IOException {
        return start(folder, Map.of(), javaOptions, arguments);
    }

    static Launched start(Path folder, Map<String, String> environment, List<String> javaOptions, String... arguments)
            throws IOException {
        var command = new ArrayList<String>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "--enable-native-access=ALL-UNNAMED"));
        command.addAll(javaOptions);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Millrace.class.getName()));
        command.addAll(List.of(arguments));
        Path log = Files.createTempFile(folder, "output", ".log");
        var builder = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().putAll(environment);
        return new Launched(builder.redirectOutput(log.toFile()).start(), log);
    }

    /** Waits for something that the process is bound to do. */
    void await(String what, Callable<Boolean> condition) throws Exception {
        for (long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(120); !condition.call(); Thread.sleep(2)) {
            if (!process.isAlive() || System.nanoTime() > deadline)
                throw new AssertionError("Never saw " + what + ":\n" + output());
        }
    }

    int status() throws Exception {
        if (!process.waitFor(10, TimeUnit.MINUTES)) throw new AssertionError("It did not end:\n" + output());
        return process.exitValue();
    }

    /** Sends SIGTERM. */
    Launched terminate() {
        process.destroy();
        return this;
    }

    /** Sends SIGSTOP. */
    void freeze() throws Exception {
        signal("STOP");
    }

    /** Sends SIGCONT. */
    void thaw() throws Exception {
        signal("CONT");
    }

    private void signal(String name) throws Exception {
        // The shell has a kill of its own, where the system may have none.
        int status = new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                .start()
                .waitFor();
        if (status != 0) throw new AssertionError("Could not send SIG" + name + ":\n" + output());
    }

    String output() throws IOException {
        return Files.readString(log);
    }

    /** Sends SIGKILL. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
