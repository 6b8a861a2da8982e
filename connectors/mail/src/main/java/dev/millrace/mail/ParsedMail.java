package dev.millrace.mail;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import jakarta.mail.MessagingException;
import jakarta.mail.Part;
import jakarta.mail.Session;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import jakarta.mail.internet.MimePart;
import jakarta.mail.internet.MimeUtility;
import jakarta.mail.internet.SharedInputStream;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.eclipse.angus.mail.util.DecodingException;
import org.jspecify.annotations.Nullable;

/** A FlowFile's content, read as a mail. Its parts are slices of the content, so none is held in memory. */
final class ParsedMail implements Closeable {
    /** The headers are held in memory, so they must end within this many bytes. */
    private static final int MAX_HEADERS = 1 << 20;

    private static final int MAX_DEPTH = 50;

    private final List<InputStream> opened = new ArrayList<>();

    interface Reading<T> {
        T of(MimeMessage message) throws MessagingException, IOException;
    }

    private ParsedMail() {}

    static Session session(boolean strictAddresses) {
        var properties = new Properties();
        properties.put("mail.mime.address.strict", Boolean.toString(strictAddresses));
        // Headers in plain UTF-8 (RFC 6532) would otherwise be read as Latin-1.
        properties.put("mail.mime.allowutf8", "true");
        return MailProperties.withProviders(() -> Session.getInstance(properties));
    }

    /** @throws BadDataException if the content is not a mail, or a damaged one */
    static <T> T read(Content content, Session session, Reading<T> reading) throws IOException {
        requireHeadersToEnd(content);
        try (var mail = new ParsedMail()) {
            return MailProperties.withProviders(() -> {
                try {
                    var message = new MimeMessage(session, mail.new Slice(content));
                    if (message.getFrom() == null) throw new MessagingException("It has no From header");
                    return reading.of(message);
                } catch (MessagingException | DecodingException e) {
                    String where = e instanceof AddressException bad ? " in \"" + bad.getRef() + "\"" : "";
                    throw new BadDataException("It cannot be read as a mail. " + e.getMessage() + where + ".", e);
                }
            });
        }
    }

    /** As in NiFi: every part of a multipart message, its text included; or a message that is itself an attachment. */
    static List<Part> attachments(MimeMessage message) throws MessagingException {
        var parts = new ArrayList<Part>();
        if (message.isMimeType("multipart/*") || Part.ATTACHMENT.equalsIgnoreCase(message.getDisposition()))
            addLeaves(message, 0, parts);
        return parts;
    }

    /** Unlike {@link Part#getInputStream}, it tells an unknown encoding from a failure to read. */
    static InputStream decoded(Part part) throws MessagingException {
        InputStream raw = part instanceof MimeMessage whole
                ? whole.getRawInputStream()
                : ((MimeBodyPart) part).getRawInputStream();
        String encoding = ((MimePart) part).getEncoding();
        return encoding == null ? raw : MimeUtility.decode(raw, encoding);
    }

    private static void addLeaves(Part part, int depth, List<Part> leaves) throws MessagingException {
        if (!part.isMimeType("multipart/*")) {
            leaves.add(part);
            return;
        }
        if (depth == MAX_DEPTH) throw new MessagingException("Its parts are nested more than " + MAX_DEPTH + " deep");
        var parts = new MimeMultipart(part.getDataHandler().getDataSource());
        for (int i = 0; i < parts.getCount(); i++) addLeaves(parts.getBodyPart(i), depth + 1, leaves);
    }

    private static void requireHeadersToEnd(Content content) throws IOException {
        if (content.size() <= MAX_HEADERS) return;
        String start = content.slice(0, MAX_HEADERS).bytes().text();
        if (!start.contains("\n\n") && !start.contains("\n\r\n"))
            throw new BadDataException("It cannot be read as a mail. No empty line ends its headers within 1 MB.");
    }

    @Override
    public void close() throws IOException {
        for (InputStream stream : opened) stream.close();
    }

    /** What Jakarta Mail needs in order to refer to a part instead of copying it. */
    private final class Slice extends BufferedInputStream implements SharedInputStream {
        private final Content content;
        private final Counted source;

        Slice(Content content) {
            this(content, new Counted(content));
        }

        private Slice(Content content, Counted source) {
            super(source, Math.clamp(content.size(), 1, 8192));
            this.content = content;
            this.source = source;
        }

        @Override
        public long getPosition() {
            return source.position - (count - pos);
        }

        @Override
        public InputStream newStream(long start, long end) {
            return new Slice(content.slice(start, Math.max(0, (end == -1 ? content.size() : end) - start)));
        }
    }

    /** Opens the content when it is first read, since most slices never are. */
    private final class Counted extends InputStream {
        private final Content content;
        private @Nullable InputStream stream;
        private long position;

        Counted(Content content) {
            this.content = content;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            if (stream == null) {
                stream = content.open();
                opened.add(stream);
            }
            int count = stream.read(bytes, offset, length);
            position += Math.max(0, count);
            return count;
        }

        @Override
        public void close() throws IOException {
            if (stream != null) stream.close();
        }
    }
}
