package dev.millrace.mail;

import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Contents;
import jakarta.mail.Flags;
import jakarta.mail.Folder;
import jakarta.mail.MessagingException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.eclipse.angus.mail.iap.ByteArray;
import org.eclipse.angus.mail.iap.Response;
import org.eclipse.angus.mail.imap.IMAPFolder;
import org.eclipse.angus.mail.imap.protocol.BODY;
import org.eclipse.angus.mail.imap.protocol.FetchResponse;
import org.eclipse.angus.mail.imap.protocol.IMAPResponse;
import org.eclipse.angus.mail.imap.protocol.UID;
import org.eclipse.angus.mail.imap.protocol.UIDSet;

/**
 * An open IMAP folder, addressed by UID alone. It gives its own commands, because Angus's message streams take a refused
 * FETCH for the end of the message, and need a round trip for each message.
 */
final class ImapFolder {
    /** The most bytes of one message that are asked for at a time. */
    private static final int PIECE = 1 << 20;

    /** The most messages that share a command, and so the heap. */
    private static final int TOGETHER = 16;

    /** The keyword that NiFi leaves on each message that it has taken. */
    private static final String TAKEN_BY_NIFI = "spring-integration-mail-adapter";

    private final IMAPFolder folder;

    ImapFolder(Folder folder) {
        this.folder = (IMAPFolder) folder;
    }

    long validity() throws MessagingException {
        return folder.getUIDValidity();
    }

    /** The UIDs above the given one, in order, of messages that are not read, answered or deleted. */
    List<Long> unreadAfter(long last) throws MessagingException {
        Flags known = folder.getPermanentFlags();
        String keyword = known != null && known.contains(Flags.Flag.USER) ? " UNKEYWORD " + TAKEN_BY_NIFI : "";
        // Some servers search only what they have announced.
        command("NOOP");
        var uids = new TreeSet<Long>();
        for (Response response : command("UID SEARCH UID " + (last + 1) + ":* UNSEEN UNANSWERED UNDELETED" + keyword)) {
            if (response instanceof IMAPResponse found && found.keyEquals("SEARCH")) {
                for (long uid = found.readLong(); uid != -1; uid = found.readLong()) uids.add(uid);
            }
        }
        // A range that ends in * always includes the newest message.
        return List.copyOf(uids.tailSet(last, false));
    }

    /** The messages in the order given, less those that have gone. None is marked as read. */
    List<Content> download(List<Long> uids, Contents contents) throws MessagingException, IOException {
        var messages = new ArrayList<Content>();
        for (int from = 0; from < uids.size(); from += TOGETHER) {
            List<Long> some = uids.subList(from, Math.min(uids.size(), from + TOGETHER));
            Map<Long, ByteArray> beginnings = pieces(some, 0);
            for (long uid : some) {
                ByteArray beginning = beginnings.get(uid);
                if (beginning != null) messages.add(whole(uid, beginning, contents));
            }
        }
        return messages;
    }

    void markRead(List<Long> uids) throws MessagingException {
        command("UID STORE " + set(uids) + " +FLAGS.SILENT (\\Seen)");
    }

    void delete(List<Long> uids) throws MessagingException {
        command("UID STORE " + set(uids) + " +FLAGS.SILENT (\\Deleted)");
        boolean canChoose = (Boolean) folder.doCommand(imap -> imap.hasCapability("UIDPLUS"));
        command(canChoose ? "UID EXPUNGE " + set(uids) : "EXPUNGE");
    }

    private Content whole(long uid, ByteArray beginning, Contents contents) throws MessagingException, IOException {
        ContentWriter message = contents.newContent(beginning.getCount());
        for (ByteArray piece = beginning;
                piece != null;
                piece = pieces(List.of(uid), message.size()).get(uid)) {
            message.write(piece.getBytes(), piece.getStart(), piece.getCount());
            if (piece.getCount() != PIECE) return message.finish();
        }
        throw new MessagingException("The message with the UID " + uid + " went away while it was being read.");
    }

    private Map<Long, ByteArray> pieces(List<Long> uids, long offset) throws MessagingException {
        var pieces = new HashMap<Long, ByteArray>();
        for (Response response :
                command("UID FETCH " + set(uids) + " (UID BODY.PEEK[]<" + offset + "." + PIECE + ">)")) {
            if (!(response instanceof FetchResponse fetched)) continue;
            BODY body = fetched.getItem(BODY.class);
            if (body == null) continue;
            UID uid = fetched.getItem(UID.class);
            ByteArray piece = body.getByteArray();
            if (uid == null || piece == null || (piece.getCount() > 0 && Math.max(0, body.getOrigin()) != offset))
                throw new MessagingException("The server did not give what was asked of the UIDs " + set(uids) + ".");
            pieces.put(uid.uid, piece);
        }
        return pieces;
    }

    private Response[] command(String text) throws MessagingException {
        return (Response[]) folder.doCommand(imap -> {
            Response[] responses = imap.command(text, null);
            imap.handleResult(responses[responses.length - 1]);
            return responses;
        });
    }

    private static String set(List<Long> uids) {
        return UIDSet.toString(
                UIDSet.createUIDSets(uids.stream().mapToLong(Long::longValue).toArray()));
    }
}
