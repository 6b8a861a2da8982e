package dev.millrace.api;

import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Content with attributes. Immutable: each {@code with} gives the same FlowFile a moment later, sharing the rest. */
public final class FlowFile {
    public static final String UUID_ATTRIBUTE = "uuid";
    public static final String FILENAME = "filename";
    public static final String PATH = "path";
    public static final String MIME_TYPE = "mime.type";

    private static final AttributeNames FIRST_NAMES = AttributeNames.of(FILENAME, PATH);

    private final Lineage lineage;
    private final Attributes attributes;
    private final Content content;

    /**
     * Where a FlowFile came from. Times are in milliseconds since 1970.
     *
     * @param parent the FlowFile that this one was split or copied from
     * @param entryDate when it entered the flow; expiry counts from here
     * @param startDate when its oldest ancestor did
     */
    public record Lineage(FlowFileId id, @Nullable FlowFileId parent, long entryDate, long startDate) {}

    /** For the engine and tests. Steps use {@link Output#create} and {@link #child}. */
    public FlowFile(Lineage lineage, Attributes attributes, Content content) {
        this.lineage = lineage;
        this.attributes = attributes;
        this.content = content;
    }

    /** A FlowFile with no parent, named after its uuid. */
    public static FlowFile create(Content content, long now) {
        var id = FlowFileId.next();
        return new FlowFile(new Lineage(id, null, now, now), Attributes.NONE.with(FIRST_NAMES, id, "./"), content);
    }

    /** A new FlowFile with this one's attributes. */
    public FlowFile child(Content childContent) {
        var born = new Lineage(FlowFileId.next(), id(), lineage.entryDate(), lineage.startDate());
        return new FlowFile(born, attributes, childContent);
    }

    public FlowFileId id() {
        return lineage.id();
    }

    public Lineage lineage() {
        return lineage;
    }

    public Content content() {
        return content;
    }

    public @Nullable String attribute(String name) {
        return name.equals(UUID_ATTRIBUTE) ? id().toString() : attributes.get(name);
    }

    /** A new map of all attributes, {@code uuid} included. Slower than {@link #attribute}. */
    public Map<String, String> attributes() {
        var all = attributes.toMap();
        all.put(UUID_ATTRIBUTE, id().toString());
        return all;
    }

    /** The attributes as shared layers, without {@code uuid}. */
    public Attributes layers() {
        return attributes;
    }

    /** Sets an attribute, or removes it if the value is null. {@code uuid} cannot be changed. */
    public FlowFile with(String name, @Nullable String value) {
        return with(AttributeNames.of(name), new Object[] {value});
    }

    public FlowFile with(Map<String, String> values) {
        return values.isEmpty()
                ? this
                : with(AttributeNames.of(values.keySet()), values.values().toArray());
    }

    /** The fast way to set attributes; see {@link Attributes#with}. */
    public FlowFile with(AttributeNames names, @Nullable Object... values) {
        return new FlowFile(lineage, attributes.with(names, values), content);
    }

    public FlowFile without(Collection<String> names) {
        return names.isEmpty() ? this : with(AttributeNames.of(names), new Object[names.size()]);
    }

    public FlowFile withContent(Content newContent) {
        return new FlowFile(lineage, attributes, newContent);
    }

    /** Its file name, for messages. */
    @Override
    public String toString() {
        return Objects.requireNonNullElseGet(attribute(FILENAME), id()::toString);
    }
}
