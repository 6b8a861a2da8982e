package dev.millrace.processors.archive;

import static dev.millrace.processors.archive.Entries.time;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.BadDataException;
import dev.millrace.api.FlowFile;
import dev.millrace.stores.files.Timestamp;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;

/** Unpacks the files of a tar archive. */
final class TarUnpacker {
    private static final AttributeNames NAMES = AttributeNames.of(
            FlowFile.FILENAME,
            FlowFile.PATH,
            UnpackContent.SIZE,
            UnpackContent.PERMISSIONS,
            UnpackContent.OWNER,
            UnpackContent.GROUP,
            UnpackContent.MODIFIED,
            UnpackContent.CREATED,
            UnpackContent.ACCESSED,
            UnpackContent.METADATA_CHANGED);

    private TarUnpacker() {}

    static void unpack(Unpacking unpacking) throws IOException {
        var places = new HashMap<String, Unpacking.Place>();
        try (var tar = new TarStream(unpacking)) {
            for (TarArchiveEntry entry = tar.next(); entry != null; entry = tar.next()) {
                if (entry.isDirectory() || !unpacking.wants(entry.getName())) continue;
                Unpacking.Place place = entry.isLink() ? linked(entry, places) : tar.place(entry);
                places.put(entry.getName(), place);
                add(entry, place, unpacking);
            }
        }
    }

    /** A hard link has no bytes of its own. */
    private static Unpacking.Place linked(TarArchiveEntry link, Map<String, Unpacking.Place> places) {
        Unpacking.Place target = places.get(link.getLinkName());
        if (target != null) return target;
        throw new BadDataException("\"%s\" is a link to \"%s\", which was not unpacked. Let the File Filter take both."
                .formatted(link.getName(), link.getLinkName()));
    }

    private static void add(TarArchiveEntry entry, Unpacking.Place place, Unpacking unpacking) {
        Timestamp modified = time(entry.getLastModifiedTime());
        unpacking.add(
                place,
                NAMES,
                Entries.filename(entry.getName()),
                Entries.path(entry.getName(), "/"),
                place.size(),
                Entries.permissions(entry.getMode()),
                entry.getUserName(),
                entry.getGroupName(),
                modified,
                entry.getCreationTime() == null ? modified : time(entry.getCreationTime()),
                time(entry.getLastAccessTime()),
                time(entry.getStatusChangeTime()));
    }
}
