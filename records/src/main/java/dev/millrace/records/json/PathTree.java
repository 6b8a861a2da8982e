package dev.millrace.records.json;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plain JSONPaths, joined where they start alike, so that one validating pass over a document finds them all. */
public final class PathTree {
    private static final PathTree[] NONE = {};

    /** The name or the index by which the parent reaches this node. */
    private final Object step;

    private final Phrase quotedName;
    private PathTree[] members = NONE;
    private PathTree[] elements = NONE;
    private int[] endingHere = {};
    private int[] endingBelow = {};

    public PathTree() {
        this("");
    }

    private PathTree(Object step) {
        this.step = step;
        this.quotedName = new Phrase("\"" + step + "\"");
    }

    public void add(List<Object> steps, int pathNumber) {
        if (steps.isEmpty()) {
            endingHere = append(endingHere, pathNumber);
            return;
        }
        endingBelow = append(endingBelow, pathNumber);
        Object next = steps.getFirst();
        PathTree child = find(next instanceof String ? members : elements, next);
        if (child == null) {
            child = new PathTree(next);
            if (next instanceof String) members = append(members, child);
            else elements = append(elements, child);
        }
        child.add(steps.subList(1, steps.size()), pathNumber);
    }

    /**
     * Passes the value at the cursor. Path {@code n} finds the bytes from {@code spans[2n]} to {@code spans[2n + 1]}, or
     * has -1 for the first.
     */
    public void walk(JsonScanner scanner, int[] spans) {
        // Of two members with one name the last counts, also for what it lacks.
        for (int path : endingBelow) spans[2 * path] = -1;
        int first = scanner.peek();
        int from = scanner.position();
        if (first == '{' && members.length > 0) walkObject(scanner, spans);
        else if (first == '[' && elements.length > 0) walkArray(scanner, spans);
        else scanner.skipValue();
        for (int path : endingHere) {
            spans[2 * path] = from;
            spans[2 * path + 1] = scanner.position();
        }
    }

    private void walkObject(JsonScanner scanner, int[] spans) {
        for (boolean more = scanner.enter('}'); more; more = scanner.next('}')) {
            PathTree member = takeKey(scanner);
            if (member == null) scanner.skipValue();
            else member.walk(scanner, spans);
        }
    }

    private @Nullable PathTree takeKey(JsonScanner scanner) {
        for (PathTree member : members) if (scanner.takeKey(member.quotedName)) return member;
        int from = scanner.position();
        scanner.skipKey();
        byte[] bytes = scanner.bytes();
        int to = scanner.position();
        for (int i = from; i < to; i++) {
            if (bytes[i] == '\\')
                return find(members, new JsonScanner().reset(bytes, from, to).key());
        }
        return null;
    }

    private void walkArray(JsonScanner scanner, int[] spans) {
        int index = 0;
        for (boolean more = scanner.enter(']'); more; more = scanner.next(']')) {
            PathTree element = find(elements, index++);
            if (element == null) scanner.skipValue();
            else element.walk(scanner, spans);
        }
    }

    private static @Nullable PathTree find(PathTree[] children, Object step) {
        for (PathTree child : children) if (child.step.equals(step)) return child;
        return null;
    }

    private static int[] append(int[] numbers, int number) {
        int[] longer = Arrays.copyOf(numbers, numbers.length + 1);
        longer[numbers.length] = number;
        return longer;
    }

    private static PathTree[] append(PathTree[] children, PathTree child) {
        PathTree[] longer = Arrays.copyOf(children, children.length + 1);
        longer[children.length] = child;
        return longer;
    }
}
