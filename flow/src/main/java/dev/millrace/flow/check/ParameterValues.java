package dev.millrace.flow.check;

import dev.millrace.api.BadDataException;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Secret;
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
    private final boolean readsFiles;
    private final List<Problem> problems;

    /** A value depends on a file that was left unread. Its parameter keeps its source, as a mark of that. */
    static final class UnreadException extends BadDataException {
        private static final long serialVersionUID = 1;

        UnreadException(Parameter parameter) {
            super("the parameter \"" + parameter.name() + "\" comes from a file, which is not read here, so this is not"
                    + " checked. To check it, give \"" + parameter.name() + "=...\" after the flow's name.");
        }
    }

    /** @param inherited already resolved, the strongest first */
    ParameterValues(List<Parameter> own, List<Parameter> inherited, boolean readsFiles, List<Problem> problems) {
        this.readsFiles = readsFiles;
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
        Parameter result;
        try {
            result = parameter.withValue(valueOf(parameter, source));
        } catch (UnreadException e) {
            // Any text will do for a secret, and lets its component be checked.
            result = parameter.sensitive() ? parameter.withValue(new Secret("").toString()) : parameter;
        } catch (BadDataException e) {
            result = parameter.withValue(null);
            new Subject("Parameter \"" + parameter.name() + "\"", source.location(), problems)
                    .error(String.valueOf(e.getMessage()));
        }
        resolving.removeLast();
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
            if (!readsFiles) throw new UnreadException(parameter);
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
        Parameter result = resolve(found);
        if (result.source() != null) throw new UnreadException(result);
        return result;
    }

    private static BadDataException tooLong() {
        return new BadDataException("its value is larger than " + new DataSize(MAX_LENGTH) + ", which is the limit.");
    }
}
