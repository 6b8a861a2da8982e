package dev.millrace.flow.check;

import dev.millrace.api.BadDataException;
import dev.millrace.api.setting.DataSize;
import dev.millrace.expression.ExpressionLanguage;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.text.Hints;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Gives one context's parameters their values from the environment, from files and from each other. */
final class ParameterValues {
    private static final int MAX_LENGTH = 1 << 20;
    private static final int MAX_DEPTH = 100;

    private final List<Parameter> own;
    private final Map<String, Parameter> ownByName = new HashMap<>();
    private final Map<String, Parameter> inherited = new HashMap<>();
    private final Map<Parameter, Parameter> resolved = new HashMap<>();
    private final SequencedSet<String> resolving = new LinkedHashSet<>();
    private final List<Problem> problems;

    /** @param inherited already resolved, the strongest first */
    ParameterValues(List<Parameter> own, List<Parameter> inherited, List<Problem> problems) {
        this.own = own;
        this.problems = problems;
        for (Parameter parameter : own) ownByName.putIfAbsent(parameter.name(), parameter);
        for (Parameter parameter : inherited) this.inherited.putIfAbsent(parameter.name(), parameter);
    }

    List<Parameter> resolve() {
        var all = new ArrayList<Parameter>();
        for (Parameter parameter : own) all.add(resolve(parameter));
        return all;
    }

    private Parameter resolve(Parameter parameter) {
        Parameter.Source source = parameter.source();
        if (source == null) return parameter;
        Parameter known = resolved.get(parameter);
        if (known != null) return known;
        if (resolving.size() >= MAX_DEPTH)
            throw new BadDataException("parameters refer to each other more than " + MAX_DEPTH + " deep here.");
        if (!resolving.add(parameter.name())) {
            throw new BadDataException("parameters refer to each other in a circle: " + String.join(" -> ", resolving)
                    + " -> " + parameter.name() + ". Remove one of these references.");
        }
        String value = null;
        try {
            value = valueOf(parameter, source);
        } catch (BadDataException e) {
            new Subject("Parameter \"" + parameter.name() + "\"", source.location(), problems)
                    .error(String.valueOf(e.getMessage()));
        }
        resolving.removeLast();
        Parameter result = parameter.withValue(value);
        resolved.put(parameter, result);
        return result;
    }

    private @Nullable String valueOf(Parameter parameter, Parameter.Source source) {
        var missing = new ArrayList<String>();
        if (source.variable() != null) {
            String value = System.getenv(source.variable());
            if (value != null) return value;
            missing.add("the environment variable " + source.variable() + " is not set");
        }
        if (source.file() != null) {
            try {
                Path file = Path.of(source.location().file()).resolveSibling(source.file());
                if (Files.isRegularFile(file)) return contentOf(file);
                missing.add("there is no file " + file);
            } catch (InvalidPathException e) {
                throw new BadDataException("its file is not a path: " + e.getReason() + ".");
            }
        }
        String value = parameter.value();
        if (value != null) return source.refers() ? filledIn(parameter, value) : value;
        throw new BadDataException(String.join(" and ", missing) + ". Provide that, or give the value as \""
                + parameter.name() + "=...\" after the flow's name.");
    }

    private static String contentOf(Path file) {
        try {
            if (Files.size(file) > MAX_LENGTH) throw tooLong();
            // Editors and "echo" end a file with a line break, and some start it with a byte order mark.
            return Files.readString(file).replaceAll("\\A\uFEFF|\r?\n\\z", "");
        } catch (CharacterCodingException e) {
            throw new BadDataException("the file " + file + " is not UTF-8 text. Save it as that.");
        } catch (IOException e) {
            throw new BadDataException("the file " + file + " cannot be read. Check its permissions.");
        }
    }

    /** Null if a parameter that it refers to has no value. */
    private @Nullable String filledIn(Parameter parameter, String text) {
        var parts = new ArrayList<@Nullable String>();
        var length = new AtomicLong(text.length());
        String value = ExpressionLanguage.substituteParameters(text, name -> {
            String part = referredBy(parameter, name).value();
            if (part != null && length.addAndGet(part.length()) > MAX_LENGTH) throw tooLong();
            parts.add(part);
            return part;
        });
        return parts.contains(null) ? null : value;
    }

    private Parameter referredBy(Parameter user, String name) {
        // Its own name means the inherited parameter, which is how a value is handed to an included group.
        Parameter found = name.equals(user.name()) ? inherited.get(name) : null;
        if (found == null) found = ownByName.getOrDefault(name, inherited.get(name));
        if (found == null) {
            var known = new TreeSet<>(ownByName.keySet());
            known.addAll(inherited.keySet());
            throw new BadDataException("there is no parameter \"" + name + "\". " + Hints.nearestOrAll(name, known));
        }
        if (found.sensitive() && !user.sensitive())
            throw new BadDataException("it refers to the sensitive parameter \"" + name + "\". Mark it sensitive too.");
        return resolve(found);
    }

    private static BadDataException tooLong() {
        return new BadDataException("its value is larger than " + new DataSize(MAX_LENGTH) + ", which is the limit.");
    }
}
