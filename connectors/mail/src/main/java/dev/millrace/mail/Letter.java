package dev.millrace.mail;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import jakarta.activation.DataHandler;
import jakarta.activation.DataSource;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.ContentType;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import jakarta.mail.internet.MimePart;
import jakarta.mail.internet.MimeUtility;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** The message for one FlowFile. Its content is read only as the message is written. */
final class Letter extends MimeMessage {
    /** The headers that say who a message is between and how to read it, which attributes cannot set. */
    private static final Pattern RESERVED =
            Pattern.compile("(?i)from|to|b?cc|mime-version|content-(type|transfer-encoding)");

    private static final String ENCODING = "Content-Transfer-Encoding";
    private static final String BINARY = "application/octet-stream";

    private final MessageSettings settings;
    private final FlowFile file;

    /** @throws BadDataException if the FlowFile makes no valid message */
    Letter(Session session, MessageSettings settings, FlowFile file) throws MessagingException, IOException {
        super(session);
        this.settings = settings;
        this.file = file;
        if (settings.headerAttributes() != null) copyAttributes(settings.headerAttributes());
        address();
        Headers.set(this, "Subject", settings.subject().evaluate(file));
        Headers.set(this, "X-Mailer", settings.mailer().evaluate(file));
        if (settings.attachesContent()) {
            var body = new MimeBodyPart();
            fillWithBody(body);
            setContent(new MimeMultipart(body, attachment()));
        } else {
            fillWithBody(this);
        }
        saveChanges();
    }

    /** Angus's own would tell every recipient the name of this machine. */
    @Override
    protected void updateMessageID() throws MessagingException {
        String sender = ((InternetAddress) getFrom()[0]).getAddress();
        setHeader("Message-ID", "<" + UUID.randomUUID() + "@" + sender.substring(sender.lastIndexOf('@') + 1) + ">");
    }

    /** Leaves flushing to the transport. If the closing dot had a packet of its own, it would wait for a delayed ACK. */
    @Override
    public void writeTo(OutputStream target, String[] ignoredHeaders) throws IOException, MessagingException {
        var unflushed = new FilterOutputStream(target) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                out.write(bytes, offset, length);
            }

            @Override
            public void flush() {}
        };
        super.writeTo(unflushed, ignoredHeaders);
    }

    private void copyAttributes(Pattern names) throws MessagingException, IOException {
        for (var attribute : file.attributes().entrySet()) {
            String name = attribute.getKey();
            if (names.matcher(name).matches() && !RESERVED.matcher(name).matches())
                Headers.set(this, name, attribute.getValue());
        }
    }

    private void address() throws MessagingException, IOException {
        InternetAddress[] senders = addresses("From", settings.from());
        if (senders.length == 0)
            throw new BadDataException(
                    "From is empty: " + settings.from().text() + " gave nothing. Set the attributes that it uses.");
        addFrom(senders);
        setRecipients(Message.RecipientType.TO, addresses("To", settings.to()));
        setRecipients(Message.RecipientType.CC, addresses("CC", settings.cc()));
        setRecipients(Message.RecipientType.BCC, addresses("BCC", settings.bcc()));
        if (getAllRecipients() == null)
            throw new BadDataException("To, CC and BCC are all empty. Set the attributes that they use.");
        InternetAddress[] replyTo = addresses("Reply-To", settings.replyTo());
        if (replyTo.length > 0) setReplyTo(replyTo);
    }

    private InternetAddress[] addresses(String property, Expression<String> list) throws IOException {
        return Headers.addresses(property, list.evaluate(file));
    }

    private void fillWithBody(MimePart part) throws MessagingException {
        ContentType type = Headers.type("Content Type", settings.contentType().evaluate(file));
        type.setParameter("charset", MimeUtility.mimeCharset(settings.charset().name()));
        String listing = settings.listsAttributes() ? attributeListing() : "";
        List<Content> pieces = settings.contentIsBody().evaluate(file)
                ? List.of(file.content(), encoded(listing))
                : List.of(encoded(settings.text().evaluate(file) + listing));
        part.setDataHandler(new DataHandler(new Pieces(type.toString(), pieces)));
        // The other encodings rewrite the bytes that look like line breaks, which would damage UTF-16.
        if (encoded("\n").size() > 1) part.setHeader(ENCODING, "base64");
    }

    private MimeBodyPart attachment() throws MessagingException {
        String declared = file.attribute(FlowFile.MIME_TYPE);
        ContentType type =
                Headers.type("The attribute mime.type", declared == null || declared.isBlank() ? BINARY : declared);
        // Only base64 keeps every byte, and MIME forbids it for these types.
        boolean isComposite = type.match("multipart/*") || type.match("message/*");
        var part = new MimeBodyPart();
        part.setDataHandler(
                new DataHandler(new Pieces(isComposite ? BINARY : type.toString(), List.of(file.content()))));
        part.setHeader(ENCODING, "base64");
        part.setFileName(Headers.oneLine(file.toString()));
        return part;
    }

    private String attributeListing() {
        var listing = new StringBuilder("\n\n" + "-".repeat(50) + "\n\nStandard FlowFile Metadata:");
        BiConsumer<String, Object> line = (name, value) -> listing.append("\n\t" + name + " = '" + value + "'");
        line.accept("id", file.id());
        line.accept("entryDate", Date.from(Instant.ofEpochMilli(file.lineage().entryDate())));
        line.accept("fileSize", file.content().size());
        listing.append("\nFlowFile Attributes:");
        file.attributes().forEach(line);
        return listing.append('\n').toString();
    }

    private Content encoded(String text) {
        if (settings.charset().newEncoder().canEncode(text)) return Content.of(text.getBytes(settings.charset()));
        throw new BadDataException(
                "The message has characters that " + settings.charset() + " lacks. Set Input Character Set to UTF-8.");
    }

    /** Contents that are read one after the other. */
    private record Pieces(String getContentType, List<Content> contents) implements DataSource {
        @Override
        public InputStream getInputStream() throws IOException {
            var streams = new ArrayList<InputStream>();
            for (Content content : contents) streams.add(content.open());
            return new SequenceInputStream(Collections.enumeration(streams));
        }

        @Override
        public OutputStream getOutputStream() throws IOException {
            throw new IOException("Content cannot be changed");
        }

        @Override
        public String getName() {
            return "content";
        }
    }
}
