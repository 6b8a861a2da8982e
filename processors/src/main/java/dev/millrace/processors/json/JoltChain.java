package dev.millrace.processors.json;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import io.joltcommunity.jolt.Chainr;
import io.joltcommunity.jolt.ContextualTransform;
import io.joltcommunity.jolt.JoltTransform;
import io.joltcommunity.jolt.Modifier;
import io.joltcommunity.jolt.chainr.ChainrBuilder;
import io.joltcommunity.jolt.chainr.instantiator.DefaultChainrInstantiator;
import io.joltcommunity.jolt.chainr.spec.ChainrEntry;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A compiled Jolt specification. Any thread may use it. */
final class JoltChain {
    private final Chainr chain;

    /** @param operation an operation's name in a chain, or a class's; empty if the specification is itself a chain */
    JoltChain(String operation, Bytes specification, ClassLoader classes) {
        try {
            Object spec = JsonTree.read(
                    JsonCursor.onlyValue(JsonComments.blanked(specification), Long.MAX_VALUE), JoltNumbers::exact);
            var only = new HashMap<String, @Nullable Object>(Map.of("operation", operation));
            only.put("spec", spec);
            chain = new ChainrBuilder(operation.isEmpty() ? spec : List.of(only))
                    .withClassLoader(classes)
                    .loader(JoltChain::instantiate)
                    .build();
        } catch (IOException | RuntimeException | LinkageError e) {
            throw new BadDataException("The Jolt Specification cannot be used: " + innermostMessage(e), e);
        }
    }

    /** May change the tree that it is given. */
    @Nullable
    Object apply(@Nullable Object tree) {
        try {
            return chain.transform(tree, Map.of());
        } catch (RuntimeException | StackOverflowError e) {
            throw new BadDataException("The Jolt Specification does not fit this JSON: " + innermostMessage(e), e);
        }
    }

    /**
     * A modify step puts its specification's own maps and lists into the result. A later step could fill them, and so
     * pass one FlowFile's data to the next, unless they are copied.
     */
    private static JoltTransform instantiate(ChainrEntry entry) {
        JoltTransform step = new DefaultChainrInstantiator().hydrateTransform(entry);
        if (!(step instanceof Modifier modifier) || !hasLiteralContainer(entry.getSpec())) return step;
        return (ContextualTransform) (tree, context) -> JsonTree.copy(modifier.transform(tree, context));
    }

    private static boolean hasLiteralContainer(@Nullable Object spec) {
        if (spec instanceof Map<?, ?> map)
            return map.isEmpty() || map.values().stream().anyMatch(JoltChain::hasLiteralContainer);
        return spec instanceof List<?> list
                && (list.isEmpty() || list.stream().anyMatch(each -> each instanceof Map || each instanceof List));
    }

    /** Jolt wraps what it has to say in exceptions about reflection. */
    private static String innermostMessage(Throwable error) {
        Throwable cause = error.getCause();
        boolean wraps =
                cause != null && !(error instanceof BadDataException) && !(cause instanceof ClassNotFoundException);
        return wraps
                ? innermostMessage(requireNonNull(cause))
                : Objects.requireNonNullElse(error.getMessage(), error.toString());
    }
}
