package dev.millrace.rig;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** The millrace command in a process of its own. */
public final class Launched implements AutoCloseable {
    /** The first tier starts soonest. A module whose tests need the optimizing compiler asks for 4. */
    private static final int TIER = Integer.getInteger("millrace.launched.tier", 1);

    private final Process process;
    private final Path log;

    private Launched(Process process, Path log) {
        this.process = process;
        this.log = log;
    }

    public static Launched start(Path folder, List<String> javaOptions, String... arguments) throws IOException {
        return start(folder, Map.of(), javaOptions, arguments);
    }

    /** Runs it from the test's own class path. */
    public static Launched start(
            Path folder, Map<String, String> environment, List<String> javaOptions, String... arguments)
            throws IOException {
        var program = List.of("-cp", System.getProperty("java.class.path"), "dev.millrace.cli.Millrace");
        return java(folder, environment, javaOptions, program, arguments);
    }

    /** Runs it as the build packed it, so with each connector in its own class loader, in a heap of 512 MB. */
    public static Launched packed(Path folder, Map<String, String> environment, String... arguments)
            throws IOException {
        String jar = requireNonNull(System.getProperty("millrace.jar"), "the build names the packed program");
        return java(folder, environment, List.of("-Xmx512m"), List.of("-jar", jar), arguments);
    }

    private static Launched java(
            Path folder,
            Map<String, String> environment,
            List<String> javaOptions,
            List<String> program,
            String... arguments)
            throws IOException {
        var command = new ArrayList<String>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(
                List.of("-XX:TieredStopAtLevel=" + TIER, "-XX:+UseSerialGC", "--enable-native-access=ALL-UNNAMED"));
        command.addAll(javaOptions);
        command.addAll(program);
        command.addAll(List.of(arguments));
        Path log = Files.createTempFile(folder, "output", ".log");
        var builder = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().putAll(environment);
        return new Launched(builder.redirectOutput(log.toFile()).start(), log);
    }

    /** Waits for something that the process is bound to do. */
    public void await(String what, Callable<Boolean> condition) throws Exception {
        for (long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(120); !condition.call(); Thread.sleep(2)) {
            if (!process.isAlive() || System.nanoTime() > deadline)
                throw new AssertionError("Never saw " + what + ":\n" + output());
        }
    }

    public int status() throws Exception {
        if (!process.waitFor(10, TimeUnit.MINUTES)) throw new AssertionError("It did not end:\n" + output());
        return process.exitValue();
    }

    /** Sends SIGTERM. */
    public Launched terminate() {
        process.destroy();
        return this;
    }

    /** Sends SIGSTOP. */
    public void freeze() throws Exception {
        signal("STOP");
    }

    /** Sends SIGCONT. */
    public void thaw() throws Exception {
        signal("CONT");
    }

    /** For a fault that takes a while to cause, in which the process could finish what the fault is meant to hit. */
    public void freezeWhile(Race.Work fault) throws Exception {
        freeze();
        try {
            fault.run();
        } finally {
            thaw();
        }
    }

    private void signal(String name) throws Exception {
        // The shell has a kill of its own, where the system may have none.
        int status = new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                .start()
                .waitFor();
        if (status != 0) throw new AssertionError("Could not send SIG" + name + ":\n" + output());
    }

    public String output() throws IOException {
        return Files.readString(log);
    }

    /** Sends SIGKILL. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
