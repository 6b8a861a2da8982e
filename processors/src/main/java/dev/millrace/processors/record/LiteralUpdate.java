package dev.millrace.processors.record;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import dev.millrace.expression.path.Texts;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sets the selected fields to text. A field keeps its type where the text is a value of it. For one FlowFile. */
final class LiteralUpdate implements UpdateRecord.Update {
    private static final Pattern PLAIN_NUMBER =
            Pattern.compile("-?(?:0|[1-9]\\d{0,99})(?:\\.\\d{1,99})?(?:E-?\\d{1,3})?");

    private final RecordPath target;
    private final Expression<String> value;
    private final @Nullable String constant;
    private final FlowFile file;
    private final Map<String, String> variables = new HashMap<>();

    LiteralUpdate(RecordPath target, Expression<String> value, FlowFile file) {
        this.target = target;
        this.value = value;
        this.constant = value.constant().orElse(null);
        this.file = file;
    }

    @Override
    public DataRecord apply(DataRecord record, long number) {
        return target.update(
                record,
                match -> typed(
                        constant != null ? constant : evaluate(match, number),
                        match.field().type()));
    }

    private String evaluate(RecordPath.Match match, long number) {
        variables.put("field.name", match.field().name());
        variables.put("field.type", nameOf(match.field().type()));
        variables.put("record.index", Long.toString(number));
        if (match.value() == null) variables.remove("field.value");
        else variables.put("field.value", Texts.of(match.value()));
        return value.evaluate(file, variables);
    }

    private static Object typed(String text, Type type) {
        if (type == Type.Simple.STRING || type == Type.Simple.BYTES || text.isBlank()) return text;
        if (type instanceof Type.OneOf choice && choice.options().contains(Type.Simple.STRING)) return text;
        Object converted;
        try {
            converted = requireNonNull(Values.convert(text, type));
        } catch (MismatchException staysText) {
            return text;
        }
        if (!(converted instanceof Number) || Values.text(converted).equals(text)) return converted;
        boolean kept = PLAIN_NUMBER.matcher(text).matches()
                && new BigDecimal(text).compareTo(new BigDecimal(converted.toString())) == 0;
        return kept ? converted : text;
    }

    /** As NiFi calls it. */
    private static String nameOf(Type type) {
        return switch (type) {
            case Type.Simple simple -> simple == Type.Simple.BYTES ? "ARRAY" : simple.name();
            case Type.Decimal decimal -> "DECIMAL";
            case Type.Symbols symbols -> "ENUM";
            case Type.ListOf list -> "ARRAY";
            case Type.MapOf map -> "MAP";
            case Type.OneOf choice -> "CHOICE";
            case Schema record -> "RECORD";
        };
    }
}
