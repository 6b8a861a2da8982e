package dev.millrace.records.xml;

import dev.millrace.api.Content;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.TimeFormats;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.expression.path.RecordEditor;
import dev.millrace.records.FoundRecords;
import dev.millrace.records.SchemaAccess;
import dev.millrace.records.json.JsonTreeReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads XML elements as records. Attributes and child elements become fields, and one that is repeated an array. */
@Component(nifi = "org.apache.nifi.xml.XMLReader", bundle = "nifi-record-serialization-services-nar")
public final class XMLReader implements RecordReader {
    /**
     * @param strategy Where the schema comes from.
     * @param withAttributes Whether attributes become fields.
     * @param wrapped Whether the records are the children of the root element. If not, the root is the one record.
     * @param prefix What is put before the name of an attribute.
     * @param contentField The field for the text of an element that also has attributes or children.
     */
    @NoEffect(
            value = {"Schema Inference Cache", "schema-inference-cache"},
            because = "Inference is quick enough to need no cache.")
    public record Settings(
            @Property(value = SchemaAccess.STRATEGY, nifi23 = SchemaAccess.STRATEGY_23) @Default("INFER")
            JsonTreeReader.Strategy strategy,

            @Include SchemaAccess.Settings access,

            @Property(value = "Parse XML Attributes", nifi23 = "parse_xml_attributes") @Default("true")
            boolean withAttributes,

            @Property(value = "Expect Records as Array", nifi23 = "record_format") @Default("false")
            Expression<Boolean> wrapped,

            @Property(value = "Attribute Prefix", nifi23 = "attribute_prefix") @Nullable
            Expression<String> prefix,

            @Property(value = "Field Name for Content", nifi23 = "content_field_name") @Default("value")
            Expression<String> contentField,

            @Include TimeFormats formats) {}

    private final Settings settings;
    private final SchemaAccess access;
    private final XmlInput input = XmlInput.withoutEntities();
    private final RecordEditor editor = new RecordEditor();

    public XMLReader(Settings settings) {
        this.settings = settings;
        access = new SchemaAccess(settings.strategy(), settings.access());
    }

    @Override
    public RecordStream read(FlowFile file) throws IOException {
        SchemaAccess.Found found = access.find(file, file.content());
        return records(file, found.data(), found.schema());
    }

    @Override
    public RecordStream readAsFound(FlowFile file, boolean converts) throws IOException {
        SchemaAccess.Found found = access.find(file, file.content());
        return FoundRecords.of(records(file, found.data(), null), found.schema(), settings.formats(), true);
    }

    private RecordStream records(FlowFile file, Content data, @Nullable Schema given) throws IOException {
        String prefix = settings.prefix() == null
                ? ""
                : settings.prefix().evaluate(file).strip();
        var mapping =
                new XmlMapping(prefix, settings.contentField().evaluate(file).strip(), settings.formats(), editor);
        Schema schema = given == null ? infer(file, data, mapping) : given;
        return new XmlRecords(elements(file, data), mapping, schema);
    }

    private Schema infer(FlowFile file, Content data, XmlMapping mapping) throws IOException {
        XmlMapping.Inference inference = mapping.new Inference();
        String name = null;
        try (RecordElements elements = elements(file, data)) {
            for (Element record = elements.next(); record != null; record = elements.next()) {
                if (name == null) name = record.name();
                inference.add(record);
            }
        }
        return inference.schema(name);
    }

    private RecordElements elements(FlowFile file, Content data) throws IOException {
        return new RecordElements(input, data, settings.wrapped().evaluate(file), settings.withAttributes());
    }

    private record XmlRecords(RecordElements elements, XmlMapping mapping, Schema schema) implements RecordStream {
        @Override
        public @Nullable DataRecord next() throws IOException {
            Element element = elements.next();
            try {
                return element == null ? null : mapping.record(element, schema);
            } catch (MismatchException e) {
                throw e.at(elements.place());
            }
        }

        @Override
        public void close() throws IOException {
            elements.close();
        }
    }
}
