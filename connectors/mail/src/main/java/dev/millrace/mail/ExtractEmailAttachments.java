package dev.millrace.mail;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.BadDataException;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Contents;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Writes;
import jakarta.mail.MessagingException;
import jakarta.mail.Part;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeUtility;
import java.io.IOException;
import java.io.InputStream;
import java.io.UnsupportedEncodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a FlowFile as a mail, and makes a FlowFile of each of its parts, decoded. The text is a part too. */
@Component(
        nifi = "org.apache.nifi.processors.email.ExtractEmailAttachments",
        bundle = "nifi-email-nar",
        routes = {
            "attachments: One FlowFile for each part.",
            "original: The mail.",
            "failure: It is not a mail, has no sender, or has a part that cannot be decoded."
        })
public final class ExtractEmailAttachments implements Processor {
    /** The name that the sender gave the part. A part without one keeps the mail's. */
    @Writes
    static final String FILENAME = FlowFile.FILENAME;
    /** The part's Content-Type, with its parameters. */
    @Writes
    static final String MIME_TYPE = FlowFile.MIME_TYPE;
    /** The mail's filename. */
    @Writes
    static final String PARENT_NAME = "email.attachment.parent.filename";
    /** The mail's uuid. */
    @Writes
    static final String PARENT_ID = "email.attachment.parent.uuid";

    private static final Route ATTACHMENTS = new Route("attachments");
    private static final AttributeNames NAMES = AttributeNames.of(FILENAME, MIME_TYPE, PARENT_NAME, PARENT_ID);

    private @Nullable Session session;

    @Override
    public void start(Context context) {
        session = ParsedMail.session(false);
    }

    @Override
    public Set<Route> routes() {
        return Set.of(ATTACHMENTS, Route.ORIGINAL, Route.FAILURE);
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        for (FlowFile file : batch) {
            try {
                ParsedMail.read(file.content(), requireNonNull(session), mail -> split(mail, file, out))
                        .forEach(attachment -> out.send(ATTACHMENTS, attachment));
                out.send(Route.ORIGINAL, file);
            } catch (BadDataException e) {
                out.fail(file, requireNonNull(e.getMessage()));
            }
        }
    }

    private static List<FlowFile> split(MimeMessage mail, FlowFile file, Contents contents)
            throws MessagingException, IOException {
        var attachments = new ArrayList<FlowFile>();
        String parentName = file.attribute(FILENAME);
        for (Part part : ParsedMail.attachments(mail)) {
            ContentWriter decoded = contents.newContent(0);
            try (InputStream in = ParsedMail.decoded(part)) {
                decoded.readFrom(in);
            }
            String name = part.getFileName();
            attachments.add(file.child(decoded.finish())
                    .with(
                            NAMES,
                            name == null || name.isBlank() ? parentName : decode(name),
                            MimeUtility.unfold(part.getContentType()),
                            parentName,
                            file.id()));
        }
        return attachments;
    }

    /** Many mail programs write names as encoded words, though MIME does not provide for that. */
    private static String decode(String name) {
        try {
            return MimeUtility.decodeText(name);
        } catch (UnsupportedEncodingException e) {
            return name;
        }
    }
}
