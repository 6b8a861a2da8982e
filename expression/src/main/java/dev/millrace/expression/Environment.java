package dev.millrace.expression;

import java.time.Clock;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What expressions see besides the FlowFile.
 *
 * @param clock gives {@code now()}
 * @param parameters gives a parameter's value by name, or null if it has none; asked only while compiling
 * @param variables what a name stands for where the FlowFile has no such attribute
 * @param counter gives {@code nextInt()}; a flow should have one for all its expressions
 */
public record Environment(
        Clock clock, Function<String, @Nullable String> parameters, Map<String, String> variables, AtomicLong counter) {

    public Environment(Clock clock, Function<String, @Nullable String> parameters, Map<String, String> variables) {
        this(clock, parameters, variables, new AtomicLong());
    }

    /** No parameters; the variables are this process's environment variables and, below them, its system properties. */
    public static Environment system() {
        var variables = new HashMap<String, String>();
        Properties properties = System.getProperties();
        for (String name : properties.stringPropertyNames()) variables.put(name, properties.getProperty(name));
        variables.putAll(System.getenv());
        return new Environment(Clock.systemUTC(), name -> null, Collections.unmodifiableMap(variables));
    }

    /** The same clock, variables and counter, for another parameter context. */
    public Environment withParameters(Function<String, @Nullable String> others) {
        return new Environment(clock, others, variables, counter);
    }

    /** Leaves out the variables, which may hold secrets. */
    @Override
    public String toString() {
        return "Environment[" + clock + "]";
    }
}
