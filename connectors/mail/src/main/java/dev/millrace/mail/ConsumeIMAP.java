package dev.millrace.mail;

import dev.millrace.api.Content;
import dev.millrace.api.Contents;
import dev.millrace.api.Severity;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import jakarta.mail.MessagingException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/**
 * Takes each unread message of an IMAP folder once, oldest first, as the bytes that the server has. It is marked as read
 * or deleted only when it is safe in the flow. In a cluster it runs on the primary node.
 */
@Component(
        nifi = "org.apache.nifi.processors.email.ConsumeIMAP",
        bundle = "nifi-email-nar",
        routes = "success: One FlowFile for each message.")
public final class ConsumeIMAP extends MailSource {
    private static final String VALIDITY = "mail.uidvalidity";
    private static final String LAST = "mail.uid";

    /** The ids of the messages that were taken, and may not have been marked or deleted yet. */
    private static final String UNSETTLED = "mail.unsettled";

    /**
     * @param marksRead Whether to mark each message as read once it is safe in the flow.
     * @param usesTls Whether to speak TLS from the start (IMAPS). Jakarta Mail's properties then start with {@code mail.imaps}.
     */
    public record Settings(
            @Include MailboxSettings mailbox,

            @Property("Mark Messages as Read") @Default("false")
            boolean marksRead,

            @Property("Use SSL") @Default("true") boolean usesTls) {
        boolean changesMail() {
            return marksRead || mailbox.deletes();
        }
    }

    private final Settings settings;
    private final Queue<Long> backlog = new ArrayDeque<>();

    /** Settled since the last poll, so that it need not do that again. */
    private final Set<String> settled = new HashSet<>();

    public ConsumeIMAP(Settings settings) {
        super(
                new Mailbox(settings.usesTls() ? "imaps" : "imap", settings.mailbox(), settings.changesMail()),
                Duration.ofSeconds(1));
        this.settings = settings;
    }

    @Override
    public boolean isDry() {
        return backlog.isEmpty();
    }

    @Override
    List<String> choose(Map<String, String> state) throws MessagingException {
        var folder = new ImapFolder(mailbox.open());
        String validity = Long.toString(folder.validity());
        followNumbering(validity, state);
        List<String> unsettled = catchUp(state);
        if (backlog.isEmpty()) backlog.addAll(folder.unreadAfter(Long.parseLong(state.getOrDefault(LAST, "0"))));
        var ids = new ArrayList<String>();
        while (ids.size() < settings.mailbox().fetchSize() && !backlog.isEmpty()) {
            String uid = backlog.remove().toString();
            state.put(LAST, uid);
            ids.add(validity + ":" + uid);
        }
        if (settings.changesMail()) unsettled.addAll(ids);
        state.put(UNSETTLED, String.join(" ", unsettled));
        return ids;
    }

    @Override
    List<Content> download(List<String> ids, Contents contents) throws MessagingException, IOException {
        var folder = new ImapFolder(mailbox.open());
        return folder.download(uids(ids, folder), contents);
    }

    @Override
    void settle(List<String> ids) throws MessagingException {
        if (!settings.changesMail()) return;
        var folder = new ImapFolder(mailbox.open());
        List<Long> uids = uids(ids, folder);
        if (uids.isEmpty()) return;
        if (settings.marksRead()) folder.markRead(uids);
        if (settings.mailbox().deletes()) folder.delete(uids);
        settled.addAll(ids);
    }

    @Override
    void forgetBacklog() {
        backlog.clear();
    }

    private void followNumbering(String validity, Map<String, String> state) {
        String before = state.put(VALIDITY, validity);
        if (before == null || before.equals(validity)) return;
        state.remove(LAST);
        context()
                .report(
                        Severity.WARN,
                        "The server has numbered the messages of " + mailbox.address()
                                + " anew. Those that are unread will be taken, even if they were before.");
    }

    /** Settles what a crash or an outage has left, and returns what must wait. */
    private List<String> catchUp(Map<String, String> state) throws MessagingException {
        var waiting = new ArrayList<String>();
        var owed = new ArrayList<String>();
        for (String id : state.getOrDefault(UNSETTLED, "").split(" ")) {
            if (!id.isEmpty() && !settled.contains(id)) (onTheirWay.contains(id) ? waiting : owed).add(id);
        }
        settle(owed);
        settled.clear();
        return waiting;
    }

    /** Leaves out those of an earlier numbering, whose UIDs may now be other messages'. */
    private static List<Long> uids(List<String> ids, ImapFolder folder) throws MessagingException {
        String prefix = folder.validity() + ":";
        return ids.stream()
                .filter(id -> id.startsWith(prefix))
                .map(id -> Long.valueOf(id.substring(prefix.length())))
                .toList();
    }
}
