package dev.millrace.cli;

import dev.millrace.api.Severity;
import dev.millrace.engine.Bulletin;
import dev.millrace.engine.EngineOptions;
import dev.millrace.server.http.Json;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** A server's log: for people, or for a collector, with a JSON object a line. */
final class ServerLog implements EngineOptions.Listener {
    record Line(
            Instant time,
            Severity level,
            @Nullable String componentId,
            @Nullable String component,
            String message) {}

    private final Terminal terminal;
    private final boolean isJson;

    ServerLog(CommandLine command, boolean isJson) {
        this.terminal = Terminal.of(command);
        this.isJson = isJson;
    }

    /** What the server itself has to say. */
    void say(String message) {
        if (isJson) bulletin(new Bulletin(Instant.now(), Severity.INFO, "", "", message));
        else terminal.print(message);
    }

    void fail(String message) {
        bulletin(new Bulletin(Instant.now(), Severity.ERROR, "", "", message));
    }

    @Override
    public void bulletin(Bulletin bulletin) {
        if (isJson) terminal.printJson(json(bulletin));
        else terminal.bulletin(bulletin);
    }

    @Override
    public void log(Bulletin line) {
        if (isJson) terminal.printJson(json(line));
        else terminal.log(line);
    }

    @Override
    public void loggedBulletin(Bulletin printedAlready) {}

    private static String json(Bulletin said) {
        boolean isOwn = said.componentId().isEmpty();
        return Json.MAPPER.writeValueAsString(new Line(
                said.time(),
                said.severity(),
                isOwn ? null : said.componentId(),
                isOwn ? null : said.path(),
                said.message()));
    }
}
