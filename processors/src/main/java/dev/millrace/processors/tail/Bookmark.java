package dev.millrace.processors.tail;

import dev.millrace.api.MisconfiguredException;

/**
 * How far a file has been read, with enough about it to know it again under another name.
 *
 * @param fingerprint of the first bytes, and of the last that were read
 * @param modified the file's time when it was read
 * @param identity its device and inode, where the system has them
 */
record Bookmark(long position, long fingerprint, long modified, String identity) {
    private static final String VERSION = "1";

    static Bookmark parse(String text) {
        String[] parts = text.split(" ", 5);
        if (!parts[0].equals(VERSION)) {
            throw new MisconfiguredException(
                    "A later Millrace wrote this step's state. Run that, or clear the state.", null);
        }
        return new Bookmark(Long.parseLong(parts[1]), Long.parseLong(parts[2]), Long.parseLong(parts[3]), parts[4]);
    }

    String text() {
        return VERSION + " " + position + " " + fingerprint + " " + modified + " " + identity;
    }
}
