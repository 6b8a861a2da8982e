package dev.millrace.cli;

import dev.millrace.engine.Bulletin;
import dev.millrace.engine.EngineOptions;
import java.io.PrintWriter;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** What a running command shows: lines that stay and, on a real terminal, a live view below them. */
final class Terminal implements EngineOptions.Listener {
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");
    private static final String ESC = "\u001b[";

    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean isLive;
    private String view = "";
    private long loggedAt = System.nanoTime();

    Terminal(PrintWriter out, PrintWriter err, boolean isLive) {
        this.out = out;
        this.err = err;
        this.isLive = isLive;
    }

    static Terminal of(CommandLine command) {
        return new Terminal(command.getOut(), command.getErr(), CommandLine.Help.Ansi.AUTO.enabled());
    }

    /** Text from a flow or its data, unable to steer the terminal. */
    static String plain(String text) {
        return CONTROLS.matcher(text).replaceAll("\uFFFD");
    }

    void print(String text) {
        write(out, text);
    }

    /** Control characters are escaped, where {@link #print} would replace them. */
    void printJson(String json) {
        print(CONTROLS.matcher(json)
                .replaceAll(
                        control -> "\\\\u%04x".formatted((int) control.group().charAt(0))));
    }

    void warn(String text) {
        write(err, text);
    }

    @Override
    public void bulletin(Bulletin bulletin) {
        write(err, line(bulletin));
    }

    @Override
    public void log(Bulletin line) {
        write(out, line(line));
    }

    @Override
    public void loggedBulletin(Bulletin printedAlready) {}

    /** Draws the view every second, if anyone is watching, until the end comes. */
    <T> T showWhile(Supplier<String> currentView, CompletableFuture<T> end) throws InterruptedException {
        try {
            while (isLive) {
                try {
                    return end.get(1, TimeUnit.SECONDS);
                } catch (TimeoutException stillRunning) {
                    show(currentView.get());
                }
            }
            return end.get();
        } catch (ExecutionException e) {
            throw new IllegalStateException(e.getCause());
        } finally {
            redraw("");
        }
    }

    /** Replaces the live view, if there can be one. */
    void show(String currentView) {
        if (isLive) redraw(currentView.isEmpty() ? "" : plain(currentView) + "\n");
    }

    /** As {@link #show}; where the output is not a terminal, prints the view every few seconds. */
    void showOrLog(String currentView) {
        show(currentView);
        if (isLive || System.nanoTime() - loggedAt < TimeUnit.SECONDS.toNanos(3)) return;
        loggedAt = System.nanoTime();
        print(currentView);
    }

    /** As {@link #show}; where the output is not a terminal, prints every view. */
    void showOrPrint(String currentView) {
        if (isLive) show(currentView);
        else print(currentView);
    }

    /** Whether nobody reads the output any more, as when it was piped into {@code head}. */
    boolean isGone() {
        return out.checkError();
    }

    private synchronized void write(PrintWriter target, String text) {
        String shown = view;
        redraw("");
        target.println(plain(text));
        redraw(shown);
    }

    private synchronized void redraw(String next) {
        if (view.isEmpty() && next.isEmpty()) return;
        if (!view.isEmpty()) out.print(ESC + view.lines().count() + "F" + ESC + "J");
        // With wrapping off, a narrow window cuts lines, and their count stays right.
        out.print(ESC + "?7l" + next + ESC + "?7h");
        out.flush();
        view = next;
    }

    private static String line(Bulletin bulletin) {
        return bulletin.time().truncatedTo(ChronoUnit.SECONDS) + " " + bulletin.severity() + " " + bulletin;
    }
}
