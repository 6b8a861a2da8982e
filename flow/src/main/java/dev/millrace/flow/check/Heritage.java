package dev.millrace.flow.check;

import dev.millrace.expression.Environment;
import java.util.Map;

/** What one version of a running flow hands to the next: its components, and the counter of {@code nextInt()}. */
public final class Heritage {
    final Environment environment;
    final Map<String, Made> components;

    Heritage(Environment environment, Map<String, Made> components) {
        this.environment = environment;
        this.components = components;
    }
}
