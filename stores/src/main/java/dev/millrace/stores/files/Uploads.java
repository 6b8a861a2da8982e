package dev.millrace.stores.files;

import dev.millrace.api.Context;
import dev.millrace.api.OutageException;
import dev.millrace.stores.StoreException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Puts one step's files in place: each is written under a hidden name, and renamed once it is whole and durable. What a
 * kill or an outage leaves is cleared away when the step next writes to that folder. Any thread may use it.
 */
public final class Uploads {
    /** The most folders that are remembered as tidy. */
    private static final int FOLDERS = 10_000;

    /** Writes a whole file, over any that is there, and returns once it is durable. */
    public interface Body {
        void writeTo(String path) throws IOException;
    }

    private final HiddenNames names;
    private final boolean listsFolders;
    private final Set<String> inHand = ConcurrentHashMap.newKeySet();
    private final Set<String> tidy = ConcurrentHashMap.newKeySet();

    /** @param listsFolders whether it may list a folder to find what was left in it */
    public Uploads(Context context, boolean listsFolders) {
        names = new HiddenNames(context);
        this.listsFolders = listsFolders;
    }

    /** Returns false, and has written nothing, if the name was taken meanwhile and is not to be replaced. */
    public boolean hidden(FileTree<?> tree, String folder, String name, boolean replace, Body body) throws IOException {
        String hidden = names.next();
        inHand.add(hidden);
        try {
            if (listsFolders) clearLeftovers(tree, folder);
            return via(tree, PathText.join(folder, hidden), PathText.join(folder, name), replace, body);
        } catch (OutageException e) {
            tidy.remove(tree.address(folder));
            throw e;
        } finally {
            inHand.remove(hidden);
        }
    }

    /** As {@link #hidden}, by way of a path of the user's choosing. If that is the target, it is written in place. */
    public static boolean via(FileTree<?> tree, String temporary, String target, boolean replace, Body body)
            throws IOException {
        boolean inPlace = temporary.equals(target);
        try {
            body.writeTo(temporary);
            if (inPlace || rename(tree, temporary, target, replace)) return true;
            tree.delete(temporary);
            return false;
        } catch (IOException | RuntimeException e) {
            // A refusal to open the target means that what is there is someone else's.
            if (!(inPlace && e instanceof StoreException)) discard(tree, temporary, e);
            throw e;
        }
    }

    private static boolean rename(FileTree<?> tree, String from, String to, boolean replace) throws IOException {
        try {
            tree.rename(from, to, replace);
            return true;
        } catch (StoreException e) {
            if (replace || tree.find(to).isEmpty()) throw e;
            return false;
        }
    }

    private static void discard(FileTree<?> tree, String path, Exception cause) {
        try {
            tree.delete(path);
        } catch (IOException | OutageException e) {
            cause.addSuppressed(e);
        }
    }

    private void clearLeftovers(FileTree<?> tree, String folder) throws IOException {
        if (tidy.size() > FOLDERS) tidy.clear();
        if (!tidy.add(tree.address(folder))) return;
        var leftovers = new ArrayList<String>();
        try {
            tree.list(folder, file -> {
                if (names.isOfThisStep(file.name()) && !inHand.contains(file.name())) leftovers.add(file.path());
            });
            for (String path : leftovers) tree.delete(path);
        } catch (StoreException unlistable) {
            // The folder is yet to be made, or is a drop box that can only be written to.
        }
    }
}
