package dev.millrace.processors.archive;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Contents;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.DataSize;
import dev.millrace.expression.Regex;
import dev.millrace.stores.files.PathText;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The members of one archive, gathered before any is sent so that a damaged archive sends none. It refuses an archive
 * that expands too far, has too many members or names a place outside itself.
 */
final class Unpacking {
    /** An archive may always expand to this, however small it is. */
    private static final long ALWAYS_ALLOWED = 100 << 20;
    /** A generous measure of what a member takes on the heap, besides the text of its attributes. */
    private static final int HEAP_PER_MEMBER = 600;

    private static final int BUFFER = 64 << 10;

    /** Where a member's bytes are: in the archive as they stand, or among those that were extracted. */
    record Place(boolean extracted, long offset, long size) {}

    /** @param values of the attributes; null for one that the member lacks */
    private record Member(
            Place place, AttributeNames names, @Nullable Object[] values) {}

    private final Content archive;
    private final Regex.Search filter;
    private final long maxExpanded;
    /** One for all members, so that many small ones count against the memory budget too. */
    private final ContentWriter extracted;

    private final List<Member> members = new ArrayList<>();
    private byte[] buffer = {};
    private long heapLeft = Runtime.getRuntime().maxMemory() / 3;

    Unpacking(Content archive, UnpackContent.Settings settings, Contents contents) {
        this.archive = archive;
        filter = settings.filter().newSearch();
        maxExpanded = Math.max(ALWAYS_ALLOWED, (long) ((double) archive.size() * settings.maxExpansion()));
        extracted = contents.newContent(0);
    }

    Content archive() {
        return archive;
    }

    /** Whether the File Filter takes an entry. */
    boolean wants(String name) {
        if (!filter.in(name).find()) return false;
        checkName(name);
        return true;
    }

    static void checkName(@Nullable String name) {
        if (name == null || PathText.climbs(name) == 0) return;
        throw new BadDataException(
                "The archive names \"" + name + "\", where \"..\" could lead out of the folder that it is"
                        + " written to. Check where it came from, and pack it again with plain names.");
    }

    Place stored(long offset, long size) throws EOFException {
        if (size > archive.size() - offset) throw new EOFException();
        return new Place(false, offset, size);
    }

    /** @param claimedSize what the archive says, which lets an honest one be refused before any work */
    Place extract(InputStream in, long claimedSize) throws IOException {
        long offset = extracted.size();
        if (claimedSize > maxExpanded - offset) throw expandsTooFar();
        if (buffer.length < BUFFER && buffer.length <= claimedSize)
            buffer = new byte[(int) Math.min(claimedSize + 1, BUFFER)];
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            extracted.write(buffer, 0, count);
            if (extracted.size() - offset > claimedSize) throw new IOException("an entry is larger than it says");
        }
        if (extracted.size() - offset < claimedSize) throw new EOFException();
        return new Place(true, offset, claimedSize);
    }

    void add(Place place, AttributeNames names, @Nullable Object... values) {
        heapLeft -= HEAP_PER_MEMBER;
        for (int i = 0; i < values.length; i++) {
            if (values[i] instanceof String text)
                heapLeft -= text.length() + names.get(i).length();
        }
        if (heapLeft < 0) throw tooManyMembers();
        members.add(new Member(place, names, values));
    }

    int size() {
        return members.size();
    }

    boolean anyHas(String attribute) {
        return members.stream().anyMatch(member -> member.names().indexOf(attribute) >= 0);
    }

    /** Ends the gathering, and makes a FlowFile of each member. */
    void forEach(Function<Content, FlowFile> newChild, Consumer<FlowFile> action) {
        Content others = extracted.finish();
        for (Member member : members) {
            Place place = member.place();
            Content content = (place.extracted() ? others : archive).slice(place.offset(), place.size());
            action.accept(newChild.apply(content).with(member.names(), member.values()));
        }
    }

    static BadDataException tooManyMembers() {
        return new BadDataException(
                "The archive has more entries than fit in memory. Pack fewer into one, or give Millrace a larger heap.");
    }

    private BadDataException expandsTooFar() {
        return new BadDataException(
                "The archive, of %s, expands to more than %s. If you trust it, raise the Maximum Expansion."
                        .formatted(new DataSize(archive.size()), new DataSize(maxExpanded)));
    }
}
