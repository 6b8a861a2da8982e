package dev.millrace.api;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The names of attributes that are set together. A step makes one and uses it for every FlowFile, which then costs one
 * array of values.
 */
public final class AttributeNames {
    private static final int SCAN_LIMIT = 12;

    private final String[] names;
    private final @Nullable Map<String, Integer> positions;

    /** The {@link #bit} of each name. */
    final int bits;

    /** How attributes with this layer on top were last flattened. */
    volatile @Nullable Flattening flattening;

    private AttributeNames(String[] names) {
        this.names = names;
        int all = 0;
        for (String name : names) all |= bit(name);
        bits = all;
        if (names.length <= SCAN_LIMIT) {
            positions = null;
        } else {
            positions = HashMap.newHashMap(names.length);
            for (int i = 0; i < names.length; i++) positions.put(names[i], i);
        }
    }

    public static AttributeNames of(String... names) {
        return new AttributeNames(names.clone());
    }

    public static AttributeNames of(Collection<String> names) {
        return new AttributeNames(names.toArray(new String[0]));
    }

    /** One bit, which is the same for equal names. */
    static int bit(String name) {
        return 1 << ((name.hashCode() * 0x9E3779B9) >>> 27);
    }

    public int size() {
        return names.length;
    }

    public String get(int index) {
        return names[index];
    }

    /** The last position of the name, or -1. */
    public int indexOf(String name) {
        if (positions != null) return positions.getOrDefault(name, -1);
        int hash = name.hashCode();
        for (int i = names.length - 1; i >= 0; i--) {
            if (names[i].hashCode() == hash && names[i].equals(name)) return i;
        }
        return -1;
    }
}
