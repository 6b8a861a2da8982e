package dev.millrace.mail;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Contents;
import dev.millrace.api.OutageException;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.SettingException;
import jakarta.mail.FetchProfile;
import jakarta.mail.Flags;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.UIDFolder;
import jakarta.mail.internet.MimeMessage;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.eclipse.angus.mail.pop3.POP3Folder;
import org.jspecify.annotations.Nullable;

/**
 * Takes each message of a POP3 mailbox once, as the bytes that the server has. It is deleted only when it is safe in the
 * flow. In a cluster it runs on the primary node.
 */
@Component(
        nifi = "org.apache.nifi.processors.email.ConsumePOP3",
        bundle = "nifi-email-nar",
        routes = "success: One FlowFile for each message.")
public final class ConsumePOP3 extends MailSource {
    /** Before the id of each message that was taken and is still on the server. */
    private static final String TAKEN = "taken:";

    private static final String KEEP = "keep";
    private static final String DELETE = "delete";

    /** A session locks the mailbox, and what it deletes goes only when it ends. So it does not wait longer than this. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

    private final MailboxSettings settings;

    /** What the open session has, by id. A session sees no mail that arrives after it began. */
    private final Map<String, Message> session = new LinkedHashMap<>();

    private @Nullable Queue<String> backlog;
    private long usedAt;

    public ConsumePOP3(MailboxSettings settings) {
        super(new Mailbox("pop3", settings, settings.deletes()), Duration.ofSeconds(10));
        this.settings = settings;
        if (!settings.folder().equalsIgnoreCase("INBOX"))
            throw new SettingException("Folder", "POP3 has only the folder INBOX. For another, use ConsumeIMAP.");
    }

    @Override
    public boolean isDry() {
        return backlog == null || backlog.isEmpty();
    }

    @Override
    public void pause() {
        if (System.nanoTime() - usedAt > LONGEST_WAIT.toNanos()) disconnect();
    }

    @Override
    List<String> choose(Map<String, String> state) throws MessagingException {
        open();
        if (backlog == null) backlog = catchUp(state);
        var ids = new ArrayList<String>();
        while (ids.size() < settings.fetchSize() && !backlog.isEmpty()) ids.add(backlog.remove());
        for (String id : ids) state.put(TAKEN + id, settings.deletes() ? DELETE : KEEP);
        if (ids.isEmpty()) endIfDone();
        return ids;
    }

    @Override
    List<Content> download(List<String> ids, Contents contents) throws MessagingException, IOException {
        var messages = new ArrayList<Content>();
        for (String id : ids) {
            ContentWriter message = contents.newContent(0);
            // Angus copies the server's answer as it comes, a byte at a time.
            try (var buffered = new BufferedOutputStream(message)) {
                ((MimeMessage) requireNonNull(session.get(id))).writeTo(buffered, null);
            }
            messages.add(message.finish());
        }
        return messages;
    }

    @Override
    void settle(List<String> ids) throws MessagingException {
        if (settings.deletes()) {
            open();
            for (String id : ids) delete(id);
        }
        endIfDone();
    }

    @Override
    void forgetBacklog() {
        backlog = null;
    }

    @Override
    void disconnect() {
        forgetBacklog();
        session.clear();
        mailbox.close(true);
    }

    private void open() throws MessagingException {
        usedAt = System.nanoTime();
        if (mailbox.isOpen()) return;
        var folder = (POP3Folder) mailbox.open();
        Message[] messages = folder.getMessages();
        var ids = new FetchProfile();
        ids.add(UIDFolder.FetchProfileItem.UID);
        folder.fetch(messages, ids);
        for (Message message : messages) {
            String id = folder.getUID(message);
            if (id == null) {
                throw new OutageException(
                        "The server of " + mailbox.address() + " gives its messages no lasting ids (UIDL),"
                                + " so those that were taken cannot be told from the rest. Use ConsumeIMAP.");
            }
            session.putIfAbsent(id, message);
        }
    }

    /** Forgets what has gone, deletes what a crash or an outage has left, and returns what is new. */
    private Queue<String> catchUp(Map<String, String> state) throws MessagingException {
        for (String key : List.copyOf(state.keySet())) {
            if (key.startsWith(TAKEN) && !session.containsKey(key.substring(TAKEN.length()))) state.remove(key);
        }
        var news = new ArrayDeque<String>();
        for (String id : session.keySet()) {
            String fate = state.get(TAKEN + id);
            if (fate == null) news.add(id);
            else if (fate.equals(DELETE) && settings.deletes() && !onTheirWay.contains(id)) delete(id);
        }
        return news;
    }

    private void delete(String id) throws MessagingException {
        Message message = session.get(id);
        if (message != null) message.setFlag(Flags.Flag.DELETED, true);
    }

    private void endIfDone() {
        if (isDry() && onTheirWay.isEmpty()) disconnect();
    }
}
