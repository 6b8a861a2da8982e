package dev.millrace.records.text;

import dev.millrace.api.Contents;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.expression.path.Texts;
import dev.millrace.records.FormatSink;
import dev.millrace.records.RecordFormat;
import dev.millrace.records.TextOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.AbstractMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes each record as a line of text, from a template in which the record's fields are variables. */
@Component(nifi = "org.apache.nifi.text.FreeFormTextRecordSetWriter", bundle = "nifi-record-serialization-services-nar")
public record FreeFormTextRecordSetWriter(Settings settings) implements RecordWriter {
    /**
     * @param text The line for one record, such as <code>${name} is ${age}</code>. A field that is not null hides an
     *     attribute of its name.
     * @param charset The encoding of the text.
     */
    public record Settings(
            @Property("Text") Expression<String> text,
            @Property("Character Set") @Default("UTF-8") Charset charset) {}

    public FreeFormTextRecordSetWriter {
        TextOutput.checkWritable(settings.charset());
    }

    @Override
    public Schema schema(FlowFile attributes, Schema ofRecords) {
        return ofRecords;
    }

    @Override
    public RecordSink open(FlowFile attributes, Schema schema, Contents room) {
        return new FormatSink(new Format(settings, attributes), Map.of(), room);
    }

    @Override
    public MessagePrinter messages(FlowFile attributes, Schema schema) {
        return new Format(settings, attributes).messages();
    }

    private record Format(Settings settings, FlowFile attributes) implements RecordFormat {
        @Override
        public String mimeType() {
            return "text/plain";
        }

        @Override
        public Printer open(OutputStream target) {
            var out = new TextOutput(target, settings.charset());
            return new Printer() {
                @Override
                public void print(DataRecord record) throws IOException {
                    out.text()
                            .append(settings.text().evaluate(attributes, new Fields(record)))
                            .append('\n');
                    out.endRecord();
                }

                @Override
                public void finish() throws IOException {
                    out.flush();
                }
            };
        }
    }

    /** The fields that have values, each turned into text only if the template asks for it. */
    private static final class Fields extends AbstractMap<String, String> {
        private final DataRecord record;

        Fields(DataRecord record) {
            this.record = record;
        }

        @Override
        public @Nullable String get(Object name) {
            Object value = record.get((String) name);
            return value == null ? null : Texts.of(value);
        }

        @Override
        public boolean containsKey(Object name) {
            return record.get((String) name) != null;
        }

        @Override
        public boolean isEmpty() {
            return record.schema().fields().isEmpty();
        }

        @Override
        public Set<Map.Entry<String, String>> entrySet() {
            var entries = new LinkedHashSet<Map.Entry<String, String>>();
            for (Field field : record.schema().fields()) {
                String text = get(field.name());
                if (text != null) entries.add(Map.entry(field.name(), text));
            }
            return entries;
        }
    }
}
