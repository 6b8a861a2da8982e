package dev.millrace.records.registry;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.SchemaReferenceReader;
import dev.millrace.api.setting.Component;
import dev.millrace.records.ConfluentHeader;
import java.io.IOException;

/** Reads a schema's id from the five bytes that Confluent's serializers put before each message. */
@Component(
        nifi = "org.apache.nifi.confluent.schemaregistry.ConfluentEncodedSchemaReferenceReader",
        bundle = "nifi-confluent-platform-nar")
public final class ConfluentEncodedSchemaReferenceReader implements SchemaReferenceReader {
    @Override
    public Reference read(FlowFile attributes, Content content) throws IOException {
        return ConfluentHeader.read(content);
    }
}
