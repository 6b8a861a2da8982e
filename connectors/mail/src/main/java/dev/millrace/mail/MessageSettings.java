package dev.millrace.mail;

import dev.millrace.api.Expression;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import java.nio.charset.Charset;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * @param mailer The X-Mailer header.
 * @param headerAttributes The attributes whose whole names match become headers. They set no sender or recipient.
 * @param contentType The MIME type of the body, such as text/html.
 * @param from The sender.
 * @param to Recipients, with commas between them.
 * @param cc Recipients of copies.
 * @param bcc Recipients of copies whom the message does not name.
 * @param replyTo Where replies go, if not to the sender.
 * @param subject The subject. A line break in it becomes a space.
 * @param text The body.
 * @param contentIsBody Whether the FlowFile's content is the body, in place of Message.
 * @param charset The character set of the body, and so of content that is used as the body.
 * @param attachesContent Whether to attach the content, with its {@code filename} and {@code mime.type}.
 * @param listsAttributes Whether to list all of the FlowFile's attributes below the body.
 */
public record MessageSettings(
        @Property("SMTP X-Mailer Header") @Default("NiFi") Expression<String> mailer,

        @Property(
                value = "Attributes to Send as Headers Regular Expression",
                nifi23 = "attribute-name-regex",
                formerly = "Attributes to Send as Headers (Regex)")
        @Nullable
        Pattern headerAttributes,

        @Property("Content Type") @Default("text/plain") Expression<String> contentType,
        @Property("From") Expression<String> from,
        @Property("To") @Default("") Expression<String> to,
        @Property("CC") @Default("") Expression<String> cc,
        @Property("BCC") @Default("") Expression<String> bcc,
        @Property("Reply-To") @Default("") Expression<String> replyTo,
        @Property("Subject") @Default("Message from NiFi") Expression<String> subject,
        @Property("Message") @Default("") Expression<String> text,

        @Property(
                value = "FlowFile Content as Message",
                nifi23 = "email-ff-content-as-message",
                formerly = "Flow file content as message")
        @Default("false")
        Expression<Boolean> contentIsBody,

        @Property(value = "Input Character Set", nifi23 = "input-character-set") @Default("UTF-8")
        Charset charset,

        @Property("Attach File") @Default("false") boolean attachesContent,

        @Property("Include All Attributes In Message") @Default("false")
        boolean listsAttributes) {}
