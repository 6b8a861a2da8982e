package dev.millrace.records.xml;

import dev.millrace.api.Contents;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.TimeFormats;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import dev.millrace.records.FormatSink;
import dev.millrace.records.RecordFormat;
import dev.millrace.records.SchemaMarks;
import dev.millrace.records.TextOutput;
import dev.millrace.records.WriterSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Writes each record as an XML element, with a child element for each field. */
@Component(nifi = "org.apache.nifi.xml.XMLRecordSetWriter", bundle = "nifi-record-serialization-services-nar")
public record XMLRecordSetWriter(Settings settings) implements RecordWriter {
    static final String WRAPPING = "Wrap Elements of Arrays";

    /**
     * @param strategy How a reader of the output learns its schema.
     * @param nulls Which null fields are left out, as opposed to written as empty elements.
     * @param pretty Whether each element gets a line of its own.
     * @param omitsDeclaration Whether the XML declaration is left out.
     * @param rootTag The element around all records. Without one, a FlowFile can have only one record.
     * @param recordTag The element of each record; the schema's name if this is not set.
     * @param wrapping How an array is written.
     * @param arrayTag The name that the wrapping asks for.
     * @param charset The encoding of the text.
     */
    public record Settings(
            @Property(SchemaMarks.STRATEGY) @Default("NONE") SchemaMarks.Strategy strategy,
            @Include SchemaMarks.Settings marks,
            @Include WriterSchema schema,
            @Include TimeFormats formats,

            @Property(value = "Suppress Null Values", nifi23 = "suppress_nulls") @Default("NEVER")
            Suppression nulls,

            @Property(value = "Pretty Print XML", nifi23 = "pretty_print_xml") @Default("false")
            boolean pretty,

            @Property(value = "Omit XML Declaration", nifi23 = "omit_xml_declaration") @Default("false")
            boolean omitsDeclaration,

            @Property(value = "Name of Root Tag", nifi23 = "root_tag_name") @Nullable
            String rootTag,

            @Property(value = "Name of Record Tag", nifi23 = "record_tag_name") @Nullable
            String recordTag,

            @Property(value = WRAPPING, nifi23 = "array_wrapping") @Default("NONE")
            Wrapping wrapping,

            @Property(value = "Array Tag Name", nifi23 = "array_tag_name")
            @When(
                    property = WRAPPING,
                    is = {"AROUND", "ELEMENTS"},
                    required = true)
            @Nullable
            String arrayTag,

            @Property("Character Set") @Default("UTF-8") Charset charset) {}

    public enum Suppression {
        /** None. */
        @Choice(value = "never-suppress", label = "Never Suppress")
        NEVER,
        /** All, and records that then have no fields. */
        @Choice(value = "always-suppress", label = "Always Suppress")
        ALWAYS,
        /** Those that a JSON record was read without, and those that only the writer's schema has. */
        @Choice(value = "suppress-missing", label = "Suppress Missing Values")
        MISSING
    }

    public enum Wrapping {
        /** Elements with the field's name, inside one with the Array Tag Name. */
        @Choice(value = "use-property-as-wrapper", label = "Use Property as Wrapper")
        AROUND,
        /** Elements with the Array Tag Name, inside one with the field's name. */
        @Choice(value = "use-property-for-elements", label = "Use Property for Elements")
        ELEMENTS,
        /** Elements with the field's name. */
        @Choice(value = "no-wrapping", label = "No Wrapping")
        NONE
    }

    public XMLRecordSetWriter {
        TextOutput.checkWritable(settings.charset());
        checkName("Name of Root Tag", settings.rootTag());
        checkName("Name of Record Tag", settings.recordTag());
        checkName("Array Tag Name", settings.arrayTag());
    }

    private static void checkName(String property, @Nullable String name) {
        if (name != null && !XmlText.isName(name))
            throw new SettingException(property, "\"" + name + "\" " + XmlPrinter.NOT_A_NAME);
    }

    @Override
    public Schema schema(FlowFile attributes, Schema ofRecords) {
        return settings.schema().choose(attributes, ofRecords);
    }

    @Override
    public RecordSink open(FlowFile attributes, Schema schema, Contents room) {
        SchemaMarks marks = settings.marks().marks(settings.strategy(), schema);
        return new FormatSink(new Format(settings, schema, marks, true), marks.attributes(), room);
    }

    @Override
    public MessagePrinter messages(FlowFile attributes, Schema schema) {
        return new Format(settings, schema, settings.marks().marks(settings.strategy(), schema), false).messages();
    }

    private record Format(Settings settings, Schema schema, SchemaMarks marks, boolean isDocument)
            implements RecordFormat {
        @Override
        public String mimeType() {
            return "application/xml";
        }

        @Override
        public Printer open(OutputStream out) throws IOException {
            out.write(marks.header());
            return new XmlPrinter(settings, schema, isDocument, new TextOutput(out, settings.charset()));
        }
    }
}
