package dev.millrace.mail;

import dev.millrace.api.setting.SettingException;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.Folder;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Store;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The connection to one folder, which is made when it is needed. For one thread. */
final class Mailbox {
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);

    private final String protocol;
    private final MailboxSettings settings;
    private final boolean changesMail;
    private @Nullable Folder folder;
    private @Nullable Refusal refusal;

    /** Servers lock an account that is tried too often, so a refused sign-in is repeated ever more seldom. */
    private record Refusal(AuthenticationFailedException cause, long nanoTime, Duration pause) {}

    Mailbox(String protocol, MailboxSettings settings, boolean changesMail) {
        this.protocol = protocol;
        this.settings = settings;
        this.changesMail = changesMail;
        settings.properties().forEach((name, value) -> {
            if (!name.startsWith("mail."))
                throw new SettingException(
                        name, "There is no such property. Those of Jakarta Mail start with \"mail.\".");
            if (name.startsWith("mail.debug") && Boolean.parseBoolean(value))
                throw new SettingException(name, "It would print all mail on the standard output. Remove it.");
        });
    }

    /** Has no secret. */
    String address() {
        return "%s://%s@%s:%s/%s"
                .formatted(protocol, settings.user(), settings.host(), settings.port(), settings.folder());
    }

    /** Names the folder, however it is reached. */
    String place() {
        return settings.user() + "@" + settings.host() + "/" + settings.folder();
    }

    boolean isOpen() {
        return folder != null;
    }

    Folder open() throws MessagingException {
        if (folder != null) return folder;
        Store store = session().getStore(protocol);
        try {
            signIn(store);
            Folder found = store.getFolder(settings.folder());
            found.open(Folder.READ_WRITE);
            folder = found;
            return found;
        } finally {
            if (folder == null) store.close();
        }
    }

    /** @param expunge whether to remove the messages that are flagged as deleted */
    void close(boolean expunge) {
        Folder closing = folder;
        folder = null;
        if (closing == null) return;
        try {
            try {
                if (closing.isOpen()) closing.close(expunge);
            } finally {
                closing.getStore().close();
            }
        } catch (MessagingException alreadyBroken) {
            // What was left undone is in the step's state, for the next connection.
        }
    }

    private void signIn(Store store) throws MessagingException {
        if (refusal != null
                && System.nanoTime() - refusal.nanoTime() < refusal.pause().toNanos()) throw refusal.cause();
        try {
            settings.authorization()
                    .signIn(
                            settings.password(),
                            secret -> store.connect(settings.host(), settings.port(), settings.user(), secret));
            refusal = null;
        } catch (AuthenticationFailedException e) {
            Duration pause = refusal == null ? FIRST_PAUSE : refusal.pause().multipliedBy(2);
            refusal = new Refusal(e, System.nanoTime(), Collections.min(List.of(pause, LONGEST_PAUSE)));
            throw e;
        }
    }

    private Session session() {
        var properties = new MailProperties(protocol, settings.properties(), settings.authorization(), settings.tls())
                .byDefault("connectiontimeout", settings.timeout())
                .byDefault("timeout", settings.timeout())
                .byDefault("allowreadonlyselect", !changesMail);
        if (settings.tls() != null && !properties.isOn("starttls.required")) properties.byDefault("ssl.enable", true);
        return properties.session();
    }
}
