package dev.millrace.broker;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One node's folder and, while it runs, its process. */
final class BrokerProcess {
    /** A broker mostly copies bytes, so it gains more from a quick start than from the optimizing compiler. */
    private static final List<String> JVM_OPTIONS = List.of(
            "-Xms256m",
            "-Xmx1g",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "--enable-native-access=ALL-UNNAMED",
            "-Dslf4j.provider=org.slf4j.simple.SimpleServiceProvider",
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
            "-Dorg.slf4j.simpleLogger.showDateTime=true",
            "-Dorg.slf4j.simpleLogger.dateTimeFormat=yyyy-MM-dd HH:mm:ss.SSS");

    private static final Duration SHUTDOWN_LIMIT = Duration.ofSeconds(20);

    private final Path configFile;
    private final Path log;
    private final String clusterId;
    private @Nullable Process process;

    BrokerProcess(Path folder, String clusterId, Map<String, String> config) throws IOException {
        this.configFile = Files.createDirectories(folder).resolve("server.properties");
        this.log = folder.resolve("broker.log");
        this.clusterId = clusterId;
        var properties = new Properties();
        properties.putAll(config);
        properties.put("log.dirs", folder.toAbsolutePath().resolve("data").toString());
        try (OutputStream out = Files.newOutputStream(configFile)) {
            properties.store(out, "Written anew at each start");
        }
    }

    void start() throws IOException {
        if (isStarted()) throw new IllegalStateException("The broker of " + configFile + " is running already.");
        var command = new ArrayList<String>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(JVM_OPTIONS);
        command.addAll(List.of("-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(BrokerMain.class.getName(), clusterId, configFile.toString()));
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log.toFile()))
                .start();
    }

    boolean isStarted() {
        return process != null;
    }

    /** Says so if the process has ended without being asked to. */
    Optional<String> death() {
        if (process == null || process.isAlive()) return Optional.empty();
        return Optional.of("A Kafka broker ended with status " + process.exitValue() + ". See " + log + ".");
    }

    void kill() {
        if (process != null) process.destroyForcibly().onExit().join();
        process = null;
    }

    void stop() {
        if (process == null) return;
        // Process.destroy would close standard input too, which the child takes for the death of its parent.
        process.toHandle().destroy();
        process.onExit()
                .completeOnTimeout(process, SHUTDOWN_LIMIT.toSeconds(), TimeUnit.SECONDS)
                .join();
        kill();
    }
}
