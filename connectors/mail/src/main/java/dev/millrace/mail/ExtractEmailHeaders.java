package dev.millrace.mail;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Writes;
import jakarta.mail.Address;
import jakarta.mail.Header;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a FlowFile as a mail, and puts its sender, recipients, subject and chosen headers in attributes. */
@Component(
        nifi = "org.apache.nifi.processors.email.ExtractEmailHeaders",
        bundle = "nifi-email-nar",
        routes = {"success: With the attributes.", "failure: It is not a mail, or has no sender."})
public final class ExtractEmailHeaders implements Processor {
    private static final String PREFIX = "email.headers.";

    /** The senders, numbered from 0 in place of the star. Anyone can write any address here. */
    @Writes
    static final String FROM = PREFIX + "from.*";
    /** The recipients, numbered likewise. */
    @Writes
    static final String TO = PREFIX + "to.*";
    /** The recipients of copies. */
    @Writes
    static final String CC = PREFIX + "cc.*";
    /** The recipients of blind copies, if the mail names them. */
    @Writes
    static final String BCC = PREFIX + "bcc.*";
    /** The Message-ID header. */
    @Writes
    static final String MESSAGE_ID = PREFIX + "message-id";
    /** The Date header in this machine's zone, such as {@code Mon Mar 02 09:00:00 UTC 2026}. */
    @Writes
    static final String SENT = PREFIX + "sent_date";
    /** The subject, decoded. */
    @Writes
    static final String SUBJECT = PREFIX + "subject";
    /** How many FlowFiles ExtractEmailAttachments would make of it. */
    @Writes
    static final String ATTACHMENTS = "email.attachment_count";

    public enum Parsing {
        /** A mail with a malformed address fails. */
        @Choice(value = "true", label = "Strict Address Parsing")
        STRICT,
        /** Whatever stands between commas counts as an address. */
        @Choice(value = "false", label = "Non-Strict Address Parsing")
        LENIENT
    }

    /**
     * @param headers More headers, with colons between them. Each goes as it is written to {@code email.headers.} and its
     *     name in lower case.
     * @param parsing How exact addresses must be.
     */
    public record Settings(
            @Property(value = "Additional Header List", nifi23 = "CAPTURED_HEADERS") @Default("x-mailer")
            String headers,

            @Property(value = "Email Address Parsing", nifi23 = "STRICT_ADDRESS_PARSING") @Default("STRICT")
            Parsing parsing) {}

    private final Settings settings;
    private final String[] wanted;
    private @Nullable Session session;

    public ExtractEmailHeaders(Settings settings) {
        this.settings = settings;
        wanted = settings.headers().strip().split("\\s*:\\s*");
    }

    @Override
    public void start(Context context) {
        session = ParsedMail.session(settings.parsing() == Parsing.STRICT);
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        for (FlowFile file : batch) {
            try {
                out.send(
                        Route.SUCCESS,
                        file.with(ParsedMail.read(file.content(), requireNonNull(session), this::attributes)));
            } catch (BadDataException e) {
                out.fail(file, requireNonNull(e.getMessage()));
            }
        }
    }

    private Map<String, String> attributes(MimeMessage mail) throws MessagingException {
        var attributes = new LinkedHashMap<String, String>();
        for (Header header : Collections.list(mail.getMatchingHeaders(wanted)))
            putText(attributes, PREFIX + header.getName().toLowerCase(Locale.ROOT), header.getValue());
        putNumbered(attributes, FROM, mail.getFrom());
        putNumbered(attributes, TO, mail.getRecipients(Message.RecipientType.TO));
        putNumbered(attributes, CC, mail.getRecipients(Message.RecipientType.CC));
        putNumbered(attributes, BCC, mail.getRecipients(Message.RecipientType.BCC));
        putText(attributes, MESSAGE_ID, mail.getMessageID());
        putText(attributes, SENT, mail.getSentDate());
        putText(attributes, SUBJECT, mail.getSubject());
        putText(attributes, ATTACHMENTS, ParsedMail.attachments(mail).size());
        return attributes;
    }

    private static void putNumbered(Map<String, String> attributes, String name, Address @Nullable [] addresses) {
        for (int i = 0; addresses != null && i < addresses.length; i++)
            putText(attributes, name.replace("*", Integer.toString(i)), addresses[i]);
    }

    private static void putText(Map<String, String> attributes, String name, @Nullable Object value) {
        if (value != null && !value.toString().isBlank()) attributes.put(name, value.toString());
    }
}
