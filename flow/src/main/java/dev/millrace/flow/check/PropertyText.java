package dev.millrace.flow.check;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.expression.Environment;
import dev.millrace.expression.ExpressionLanguage;
import dev.millrace.expression.Uncompiled;
import dev.millrace.flow.catalog.Setting;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.text.Hints;
import dev.millrace.flow.text.SecretText;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The text of one property, read with the parameters and variables of its group. */
final class PropertyText {
    private final String text;
    private final boolean sensitive;
    private final Scope scope;
    private final List<String> parameterValues = new ArrayList<>();
    private final Set<String> emptyParameters = new LinkedHashSet<>();

    /** A fault in a reference to a parameter, or a value that cannot be had. It quotes no value, so it can be shown for a sensitive property. */
    static final class ReferenceException extends BadDataException {
        private static final long serialVersionUID = 1;

        ReferenceException(String message) {
            super(message);
        }
    }

    PropertyText(String text, boolean sensitive, Scope scope) {
        this.text = text;
        this.sensitive = sensitive;
        this.scope = scope;
    }

    /** The parameter that the text consists of, if that has no value. As in NiFi, the property is then unset. */
    Optional<Parameter> unsetParameter() {
        if (!text.startsWith("#{") || text.indexOf('}') != text.length() - 1) return Optional.empty();
        var named = new ArrayList<Parameter>();
        ExpressionLanguage.substituteParameters(text, name -> {
            named.add(parameter(name));
            return "";
        });
        return named.stream().filter(parameter -> parameter.value() == null).findFirst();
    }

    /** With parameters filled in, and expressions left as text. */
    String plain() {
        refuseEncrypted(text, "its value");
        return ExpressionLanguage.substituteParameters(text, this::valueOf);
    }

    Uncompiled uncompiled() {
        return new Uncompiled(text, environment());
    }

    Object bind(Setting setting, Function<String, Object> convert) {
        refuseEncrypted(text, "its value");
        if (setting.isCondition()) return ExpressionLanguage.condition(text, environment());
        if (setting.isExpression()) {
            Expression<?> expression = setting.type() == String.class
                    ? ExpressionLanguage.compile(text, environment())
                    : ExpressionLanguage.compile(text, environment(), convert);
            return sensitive ? new MaskedExpression<>(expression) : expression;
        }
        return convert.apply(
                setting.usesEnvironment()
                        ? ExpressionLanguage.compile(text, environment()).evaluate()
                        : plain());
    }

    /** What no message may quote, now that the text has been read. */
    List<String> secrets() {
        return sensitive
                ? Stream.concat(Stream.of(text), parameterValues.stream()).toList()
                : List.of();
    }

    /** The parameters without a value that were read as empty text. */
    Set<String> emptyParameters() {
        return emptyParameters;
    }

    private Environment environment() {
        return scope.environment().withParameters(this::valueOf);
    }

    private @Nullable String valueOf(String name) {
        String value = parameter(name).value();
        if (value != null) parameterValues.add(value);
        else emptyParameters.add(name);
        return value;
    }

    private Parameter parameter(String name) {
        Parameter parameter = scope.parameters().get(name);
        if (parameter == null) throw new ReferenceException(whyMissing(name));
        if (parameter.source() != null) throw new ParameterValues.UnreadException(parameter);
        if (parameter.sensitive() && !sensitive) {
            throw new ReferenceException(
                    "the parameter \"" + name + "\" is sensitive, and this property is not, so its value"
                            + " could be shown or logged. Use it in a sensitive property only.");
        }
        refuseEncrypted(parameter.value(), "the parameter \"" + name + "\"");
        return parameter;
    }

    private static void refuseEncrypted(@Nullable String value, String what) {
        if (!SecretText.isEncrypted(value)) return;
        throw new ReferenceException("NiFi encrypted " + what + ", and only that NiFi can read it."
                + " Use a sensitive parameter, and give that as name=value.");
    }

    private String whyMissing(String name) {
        String context = scope.group().parameterContext();
        if (context == null) {
            return "it uses the parameter \"" + name + "\", but the group " + scope.path()
                    + " has no parameter context." + " Give it one"
                    + (scope.parent() == null ? "." : ": a group does not inherit its parent's.");
        }
        return "the parameter context \"" + context + "\" has no parameter \"" + name + "\". "
                + Hints.nearest(name, scope.parameters().keySet()).orElse("Add it there.");
    }
}
