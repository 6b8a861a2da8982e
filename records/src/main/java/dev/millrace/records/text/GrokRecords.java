package dev.millrace.records.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Values;
import dev.millrace.api.setting.DataSize;
import dev.millrace.expression.Regex;
import java.io.BufferedReader;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The records of some text. Each is a line that matches, with the lines after it that do not. For one thread. */
final class GrokRecords implements RecordStream {
    static final String STACK_TRACE = "stackTrace";
    static final String RAW = "_raw";
    private static final int MAX_RECORD = 32 << 20;
    private static final Pattern THROWN = Pattern.compile("\\S*(?:Exception|Error): ");
    private static final Pattern FRAME =
            Pattern.compile("\\s++(?:at |\\[CIRCULAR REFERENCE:|\\.\\.\\. \\d+ )|\\s*+(?:Caused by|Suppressed): ");

    private final BufferedReader lines;
    private final List<GrokExpression> expressions;
    private final List<Regex.Search> searches;
    private final Schema schema;
    private final GrokReader.Unmatched unmatched;
    private long bytesInRecord;
    private long number;
    private @Nullable String line;
    /** The fields of {@link #line}; null if it does not match. */
    private @Nullable Object @Nullable [] fields;

    private int lastField;

    GrokRecords(Content text, List<GrokExpression> expressions, Schema schema, GrokReader.Unmatched unmatched)
            throws IOException {
        this.lines = new BufferedReader(
                new InputStreamReader(bounded(text.open()), UTF_8.newDecoder()), Math.clamp(text.size(), 1, 8192));
        this.expressions = expressions;
        this.searches =
                expressions.stream().map(each -> each.regex().newSearch()).toList();
        this.schema = schema;
        this.unmatched = unmatched;
    }

    private InputStream bounded(InputStream source) {
        return new FilterInputStream(source) {
            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                int count = in.read(target, offset, length);
                bytesInRecord += count;
                if (bytesInRecord <= MAX_RECORD) return count;
                throw new BadDataException("line " + number + ": the record is larger than " + new DataSize(MAX_RECORD)
                        + ". Check the Grok Expressions.");
            }
        };
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public @Nullable DataRecord next() throws IOException {
        boolean raw = unmatched == GrokReader.Unmatched.RAW;
        if (number == 0) advance();
        for (bytesInRecord = 0; line != null && fields == null && !raw; bytesInRecord = 0) advance();
        if (line == null) return null;

        @Nullable Object[] values = fields == null ? new Object[schema.fields().size()] : fields;
        long start = number;
        int last = lastField;
        String first = line;
        var appended = new StringBuilder();
        var trace = new StringBuilder();
        for (advance(); line != null && !raw; advance()) {
            boolean inTrace = trace.isEmpty()
                    ? fields == null && THROWN.matcher(line).lookingAt()
                    : FRAME.matcher(line).lookingAt();
            if (inTrace) trace.append('\n').append(line);
            else if (fields != null) break;
            else if (unmatched == GrokReader.Unmatched.APPEND)
                (trace.isEmpty() ? appended : trace).append('\n').append(line);
            else bytesInRecord = 0;
        }
        if (!appended.isEmpty() && last >= 0 && values[last] instanceof String text) values[last] = text + appended;
        set(values, STACK_TRACE, trace.isEmpty() ? null : trace.substring(1));
        set(values, RAW, first + appended + trace);
        return convert(values, start);
    }

    private void set(@Nullable Object[] values, String name, @Nullable String text) {
        int index = schema.indexOf(name);
        if (index >= 0) values[index] = text;
    }

    private DataRecord convert(@Nullable Object[] values, long start) {
        for (int i = 0; i < values.length; i++) {
            Field field = schema.fields().get(i);
            try {
                values[i] = values[i] == null ? field.defaultValue() : Values.convert(values[i], field.type());
            } catch (MismatchException e) {
                throw e.inField(field.name()).at("line " + start);
            }
        }
        return DataRecord.of(schema, values);
    }

    private void advance() throws IOException {
        try {
            line = lines.readLine();
        } catch (CharacterCodingException e) {
            throw new BadDataException("the text after line " + number + " is not UTF-8. Save it as UTF-8.", e);
        }
        if (number++ == 0 && line != null && line.startsWith("\uFEFF")) line = line.substring(1);
        fields = null;
        for (int i = 0; line != null && fields == null && i < searches.size(); i++) {
            if (searches.get(i).in(line).find())
                fields = captured(expressions.get(i), searches.get(i).match());
        }
    }

    private @Nullable Object[] captured(GrokExpression expression, MatchResult match) {
        @Nullable Object[] values = new Object[schema.fields().size()];
        lastField = -1;
        for (GrokExpression.Capture capture : expression.captures()) {
            int index = schema.indexOf(capture.field());
            String text = index < 0 ? null : match.group(capture.group());
            if (text == null) continue;
            Object before = values[index];
            Stream<?> earlier =
                    before == null ? null : before instanceof List<?> list ? list.stream() : Stream.of(before);
            values[index] = earlier == null
                    ? unquoted(text)
                    : Stream.concat(earlier, Stream.of(unquoted(text))).toList();
            if (!capture.nested()) lastField = index;
        }
        return values;
    }

    private static String unquoted(String text) {
        char quote = text.length() < 2 ? ' ' : text.charAt(0);
        boolean quoted = (quote == '"' || quote == '\'') && text.indexOf(quote, 1) == text.length() - 1;
        return quoted ? text.substring(1, text.length() - 1) : text;
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
