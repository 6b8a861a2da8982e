package dev.millrace.processors.file;

import java.nio.file.Path;

/** Takes files' names apart at their last dot. */
public final class FileNames {
    private FileNames() {}

    public static String stem(Path file) {
        String name = file.getFileName().toString();
        int dot = name.lastIndexOf('.');
        return dot < 0 ? name : name.substring(0, dot);
    }

    /** The file's name with the text put before its extension. */
    public static String beforeExtension(Path file, String text) {
        String stem = stem(file);
        return stem + text + file.getFileName().toString().substring(stem.length());
    }
}
