package dev.millrace.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.BadDataException;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.ContentType;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimePart;
import jakarta.mail.internet.MimeUtility;
import jakarta.mail.internet.ParseException;
import java.io.UnsupportedEncodingException;
import java.net.IDN;
import java.util.regex.Pattern;

/** Turns text that a FlowFile may have supplied into parts of headers, so that it stays inside its own header. */
final class Headers {
    private static final Pattern BREAKS = Pattern.compile("(?:\\R|[\\p{Cntrl}&&[^\\t]])+");
    private static final Pattern NAME = Pattern.compile("[!-9;-~]+");
    private static final Pattern PLAIN_ADDRESS = Pattern.compile("[ -~]+");

    private Headers() {}

    static String oneLine(String text) {
        return BREAKS.matcher(text).replaceAll(" ");
    }

    /** @throws BadDataException if no header can have this name */
    static void set(MimePart part, String name, String text) throws MessagingException, UnsupportedEncodingException {
        if (!NAME.matcher(name).matches()) {
            throw new BadDataException(
                    "The attribute \"" + oneLine(name) + "\" cannot be sent as a header, whose name must be"
                            + " ASCII with no colon or space. Rename it, or narrow the regular expression.");
        }
        part.setHeader(
                name, MimeUtility.fold(name.length() + 2, MimeUtility.encodeText(oneLine(text), UTF_8.name(), null)));
    }

    /** @throws BadDataException if the text is not a list of addresses */
    static InternetAddress[] addresses(String property, String text) throws UnsupportedEncodingException {
        String list = text.strip();
        try {
            if (BREAKS.matcher(list).find()) throw new AddressException("It has a line break");
            InternetAddress[] addresses = InternetAddress.parse(list);
            for (InternetAddress address : addresses) makeAscii(address);
            return addresses;
        } catch (AddressException | IllegalArgumentException e) {
            throw new BadDataException(
                    "%s is \"%s\", which is not a list of addresses. %s. Write them as ann@example.org, Bo <bo@example.org>."
                            .formatted(property, oneLine(list), e.getMessage()));
        }
    }

    /** @throws BadDataException if the text is no MIME type */
    static ContentType type(String source, String text) {
        try {
            return new ContentType(oneLine(text));
        } catch (ParseException e) {
            throw new BadDataException(
                    source + " is \"" + oneLine(text) + "\", which is not a MIME type such as text/plain.");
        }
    }

    private static void makeAscii(InternetAddress address) throws AddressException, UnsupportedEncodingException {
        String name = address.getPersonal();
        if (name != null) address.setPersonal(oneLine(name), UTF_8.name());
        String mailbox = address.getAddress();
        if (PLAIN_ADDRESS.matcher(mailbox).matches()) return;
        int domain = mailbox.lastIndexOf('@') + 1;
        if (!PLAIN_ADDRESS.matcher(mailbox.substring(0, domain)).matches())
            throw new AddressException("What comes before the @ must be ASCII");
        address.setAddress(mailbox.substring(0, domain) + IDN.toASCII(mailbox.substring(domain)));
    }
}
