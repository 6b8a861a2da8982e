package dev.millrace.flow.yaml;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import org.jspecify.annotations.Nullable;

/** The ids that new elements would get from their places in a file, which therefore need not be written. */
public final class NaturalIds {
    public static final String ROOT = Ids.ROOT_ID;

    private NaturalIds() {}

    /** @param groupId null for the root */
    public static String of(Element element, @Nullable String groupId) {
        Ids ids = groupId == null ? Ids.ROOT : Ids.inside(groupId);
        return element instanceof Connection connection
                ? ids.ofConnection(connection.from().id(), connection.to().id())
                : ids.of(element).ofKey(Keys.stem(element));
    }
}
