package dev.millrace.mail;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.ClassLoaders;
import dev.millrace.api.Content;
import dev.millrace.api.Contents;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.MisconfiguredException;
import dev.millrace.api.OutageException;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.api.Source;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.FolderNotFoundException;
import jakarta.mail.MessagingException;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The core of the mail sources. A message is noted in the step's state by the poll that takes it, and changed on the
 * server only once that poll has committed. What a crash leaves unchanged, a later poll finds in the state.
 */
abstract class MailSource implements Source<List<String>> {
    private static final String FORMAT = "mail.format";
    private static final String VERSION = "1";
    private static final String PLACE = "mail.place";

    final Mailbox mailbox;

    /** The ids of the messages that are not yet safe, and so must stay on the server as they are. */
    final Set<String> onTheirWay = new HashSet<>();

    private final Duration rest;
    private @Nullable Context context;

    /** @param rest how long to leave the server alone after finding nothing new */
    MailSource(Mailbox mailbox, Duration rest) {
        this.mailbox = mailbox;
        this.rest = rest;
    }

    /** Catches up on what is owed to the server, and chooses the ids of the next messages. It notes them as taken. */
    abstract List<String> choose(Map<String, String> state) throws MessagingException;

    /** The messages as the server has them, less those that have gone meanwhile. */
    abstract List<Content> download(List<String> ids, Contents contents) throws MessagingException, IOException;

    /** Marks or deletes messages that are safe, as the settings ask. */
    abstract void settle(List<String> ids) throws MessagingException;

    /** Drops what is known of the messages still to take, so that the next poll goes by the state. */
    abstract void forgetBacklog();

    void disconnect() {
        forgetBacklog();
        mailbox.close(false);
    }

    final Context context() {
        return requireNonNull(context, "not started");
    }

    @Override
    public void start(Context started) {
        context = started;
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS);
    }

    @Override
    public boolean primaryOnly() {
        return true;
    }

    @Override
    public boolean keepsState() {
        return true;
    }

    @Override
    public @Nullable List<String> poll(Output out) throws IOException {
        List<String> ids = onServer(() -> take(out));
        if (!ids.isEmpty()) return ids;
        if (onTheirWay.isEmpty() && !context().runsUntilIdle()) out.backOff(rest);
        return null;
    }

    @Override
    public void acknowledge(List<List<String>> polls) throws IOException {
        List<String> ids = polls.stream().flatMap(List::stream).toList();
        ids.forEach(onTheirWay::remove);
        try {
            onServer(() -> {
                settle(ids);
                return ids;
            });
        } catch (OutageException e) {
            context()
                    .report(
                            Severity.WARN,
                            e.getMessage() + " Messages that were taken will be marked or deleted later.");
        }
    }

    @Override
    public void rewind(List<List<String>> polls, Throwable cause) {
        polls.forEach(ids -> ids.forEach(onTheirWay::remove));
        forgetBacklog();
    }

    @Override
    public void close() {
        disconnect();
    }

    private List<String> take(Output out) throws MessagingException, IOException {
        List<String> ids = chooseAfterWaiting(ownState(out));
        String address = mailbox.address();
        for (Content message : download(ids, out)) {
            FlowFile file = out.create(message);
            out.received(file, address);
            out.send(Route.SUCCESS, file);
        }
        onTheirWay.addAll(ids);
        return ids;
    }

    /** A server may hang up on a connection that has waited, which is no outage. */
    private List<String> chooseAfterWaiting(Map<String, String> state) throws MessagingException {
        boolean wasOpen = mailbox.isOpen();
        try {
            return choose(state);
        } catch (MessagingException e) {
            if (!wasOpen) throw e;
            disconnect();
            return choose(state);
        }
    }

    private Map<String, String> ownState(Output out) {
        Map<String, String> state = out.state();
        if (!VERSION.equals(state.getOrDefault(FORMAT, VERSION)))
            throw new MisconfiguredException(
                    "A later Millrace wrote this step's state. Run that, or clear the state.", null);
        if (!mailbox.place().equals(state.get(PLACE))) {
            state.clear();
            state.putAll(Map.of(FORMAT, VERSION, PLACE, mailbox.place()));
            forgetBacklog();
        }
        return state;
    }

    private <T> T onServer(ClassLoaders.Action<T, Exception> action) {
        try {
            return MailProperties.withProviders(action);
        } catch (RuntimeException e) {
            disconnect();
            throw e;
        } catch (Exception e) {
            disconnect();
            String trouble = switch (e) {
                case AuthenticationFailedException refused ->
                    " refused the sign-in. Check the user and the password or token.";
                case FolderNotFoundException missing -> " does not exist. Correct Folder.";
                default -> " cannot be reached or read.";
            };
            throw Outages.of("The mailbox " + mailbox.address() + trouble, e);
        }
    }
}
