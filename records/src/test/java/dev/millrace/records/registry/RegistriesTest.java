package dev.millrace.records.registry;

import static dev.millrace.records.Formats.avroRecord;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.api.Service;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.SchemaId;
import dev.millrace.api.record.SchemaRegistry;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.records.Formats;
import dev.millrace.records.avro.AvroSchemas;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegistriesTest {
    static final String V1 = avroRecord("{'name':'id','type':'int'},{'name':'note','type':'string'}");
    static final String V2 =
            avroRecord("{'name':'id','type':'long'},{'name':'currency','type':'string','default':'EUR'}");
    static final Bytes OLD = hex("0000000007" + "02" + "0261");
    static final Bytes NEW = hex("0000000008" + "04" + "06555344");
    static final FlowFile ATTRIBUTES = Formats.file("");

    final ScriptedRegistry server = new ScriptedRegistry();

    RegistriesTest() throws IOException {
        server.add("sales", 1, 7, V1);
        server.add("sales", 2, 8, V2);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void eachMessageIsReadWithItsOwnSchemaWhichIsFetchedOnce() throws IOException {
        RecordReader reader = reader("schema-reference-reader", "Schema Reference Reader", "Header in");
        assertThat(parse(reader, OLD, NEW, OLD, NEW).toString()).isEqualTo("[[1, a], [2, USD], [1, a], [2, USD]]");
        assertThat(Formats.records(reader, ATTRIBUTES.withContent(OLD))
                        .getFirst()
                        .schema()
                        .origin()
                        .id())
                .isEqualTo(new SchemaId(7L, "sales", 1, null));
        assertThat(server.requests).hasSize(4);
    }

    @Test
    void aReadersSchemaGivesAllVersionsOneShape() throws IOException {
        RecordReader latest = reader("confluent-encoded", "Reader Schema Name", "sales");
        assertThat(parse(latest, OLD, NEW)).isEqualTo(List.of(List.of(1L, "EUR"), List.of(2L, "USD")));
        assertThat(Formats.rows(latest, Formats.stored(OLD.toArray()))).isEqualTo(List.of(List.of(1L, "EUR")));
        assertThatThrownBy(() -> parse(reader("confluent-encoded", "Reader Schema Text", V1), NEW))
                .isInstanceOf(BadDataException.class)
                .hasMessageContainingAll("\"id\"", "it was written as long, which the reader's schema does not take");
    }

    @Test
    void badMessagesAreBadData() {
        RecordReader reader = reader("confluent-encoded");
        server.reply("/schemas/ids/9", 200, "{\"schemaType\": \"PROTOBUF\", \"schema\": \"message A {}\"}");
        Map.of(
                        "7b7d7b7d7b", "starts with the byte 0x7b",
                        "0000", "too few for a Confluent header",
                        "0000000007", "ends after its schema's id",
                        "00000000070202", "ends too early",
                        "000000000902", "of the type PROTOBUF",
                        "000000006302", "has no schema with the id 99")
                .forEach((message, reason) -> assertThatThrownBy(() -> parse(reader, hex(message)))
                        .isInstanceOf(BadDataException.class)
                        .hasMessageContaining(reason));
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 302, 401, 403, 404, 429, 500, 503})
    void anyOtherAnswerIsAnOutageAndIsNotRemembered(int status) throws IOException {
        RecordReader reader = reader("confluent-encoded");
        server.reply("/schemas/ids/7", status, "<html>A proxy's page</html>");
        assertThatThrownBy(() -> parse(reader, OLD))
                .isInstanceOf(OutageException.class)
                .hasMessageContaining("status " + status);
        server.add("sales", 1, 7, V1);
        assertThat(parse(reader, OLD)).hasSize(1);
    }

    @Test
    void theNextAddressIsTriedAndAKnownIdOutlastsAnOutage() throws IOException {
        try (var broken = new ScriptedRegistry()) {
            broken.reply("/schemas/ids/7", 503, "");
            broken.reply("/subjects/sales/versions/latest", 503, "");
            SchemaRegistry registry = Formats.service(
                    ConfluentSchemaRegistry.class,
                    "url",
                    broken.url() + "/, " + server.url(),
                    "cache-expiration",
                    "0 hour");
            var byId = new SchemaId(7L, null, null, null);
            var latest = new SchemaId(null, "sales", null, null);
            Schema first = registry.find(byId);
            assertThat(registry.find(latest).indexOf("currency")).isEqualTo(1);

            server.reply("/schemas/ids/7", 500, "");
            server.reply("/subjects/sales/versions/latest", 500, "");
            assertThat(registry.find(byId)).isEqualTo(first);
            assertThatThrownBy(() -> registry.find(latest))
                    .isInstanceOf(OutageException.class)
                    .hasMessageContainingAll(broken.url(), server.url());
        }
    }

    @Test
    void itSignsInAndKeepsANameInsideItsSegment() {
        SchemaRegistry registry = Formats.service(
                ConfluentSchemaRegistry.class,
                "url",
                server.url(),
                "authentication-type",
                "BASIC",
                "username",
                "me",
                "password",
                "pw",
                "request.header.X-Team",
                "payments");
        assertThatThrownBy(() -> registry.find(new SchemaId(null, "../a b?", 3, null)))
                .hasMessageContaining("no version 3 of the subject \"../a b?\"");
        assertThat(server.requests).containsExactly("GET /subjects/..%2Fa%20b%3F/versions/3");
        assertThat(server.lastHeaders)
                .containsAllEntriesOf(
                        Map.of("Authorization", List.of("Basic bWU6cHc="), "X-team", List.of("payments")));

        assertThatThrownBy(() -> Formats.service(ConfluentSchemaRegistry.class, "url", "http://me:pw@registry"))
                .hasMessageContaining("Give that in \"Username\"")
                .hasMessageNotContaining("pw@");
        assertThatThrownBy(() -> Formats.service(ConfluentSchemaRegistry.class, "X-Team", "payments"))
                .hasMessageContaining("name it request.header.NAME");
    }

    @Test
    void referencesAreFollowed() throws IOException {
        server.add("code", 1, 20, "{\"type\": \"enum\", \"name\": \"x.Code\", \"symbols\": [\"A\", \"B\"]}");
        var code = Map.of("name", "x.Code", "subject", "code", "version", 1);
        server.add("item", 1, 21, avroRecord("{'name':'code','type':'x.Code'}").replace("sale", "item"), code);
        server.add(
                "order",
                1,
                22,
                avroRecord("{'name':'item','type':'item'},{'name':'code','type':'x.Code'}"),
                Map.of("name", "item", "subject", "item", "version", 1),
                code);
        DataRecord order = Formats.records(
                        reader("confluent-encoded"), ATTRIBUTES.withContent(hex("0000000016" + "0200")))
                .getFirst();
        assertThat(((DataRecord) requireNonNull(order.get("item"))).get("code")).isEqualTo("B");
        assertThat(order.get("code")).isEqualTo("A");
    }

    @Test
    void writersPutTheHeaderBeforeEachMessage() throws IOException {
        DataRecord record = DataRecord.of(AvroSchemas.parse(V2), 2L, "USD");
        String[] byName = {
            "Schema Write Strategy",
            "confluent-encoded",
            "schema-access-strategy",
            "schema-name",
            "schema-name",
            "sales"
        };
        assertThat(print(writer("AvroRecordSetWriter", byName), record)).isEqualTo(NEW.toArray());
        assertThat(print(writer("JsonRecordSetWriter", byName), record)).startsWith(0, 0, 0, 0, 8, '{');
        assertThatThrownBy(() ->
                        print(writer("AvroRecordSetWriter", "Schema Write Strategy", "confluent-encoded"), record))
                .hasMessageContaining("has no id for the Confluent header");
        assertThat(server.requests).noneMatch(request -> request.startsWith("POST"));
    }

    @Test
    void aWriterRegistersItsSchemaIfToldTo() throws IOException {
        String[] registering = {
            "Schema Write Strategy", "schema-reference-writer", "Schema Reference Writer", "Header out"
        };
        DataRecord record = DataRecord.of(AvroSchemas.parse(V2), 2L, "USD");
        server.reply("/subjects/sales/versions", 200, "{\"id\": 8}");
        RecordWriter writer = writer("AvroRecordSetWriter", registering);
        assertThat(print(writer, record)).isEqualTo(NEW.toArray()).isEqualTo(print(writer, record));
        assertThat(server.requests).containsExactly("POST /subjects/sales/versions");

        server.reply("/subjects/sales/versions", 409, "{\"error_code\": 409, \"message\": \"It is incompatible.\"}");
        assertThatThrownBy(() -> print(writer("AvroRecordSetWriter", registering), record))
                .isInstanceOf(BadDataException.class)
                .hasMessage("the registry refuses the schema for the subject \"sales\". It says: It is incompatible.");
    }

    @Test
    void aFlowCanKeepItsOwnSchemas() {
        String odd = avroRecord("{'name':'first name','type':'string'}");
        SchemaRegistry registry =
                Formats.service(AvroSchemaRegistry.class, "avro-reg-validated-field-names", "false", "people", odd);
        assertThat(registry.find(new SchemaId(null, "people", null, null)).indexOf("first name"))
                .isZero();
        assertThatThrownBy(() -> registry.find(new SchemaId(null, "pets", null, null)))
                .hasMessage("the registry has no schema \"pets\". It has people.");
        assertThatThrownBy(() ->
                        Formats.service(AvroSchemaRegistry.class, "Validation Strategy", "VALIDATE", "people", odd))
                .hasMessageContainingAll("property \"people\"", "does not allow the name \"first name\"");
    }

    RecordReader reader(String strategy, String... properties) {
        return (RecordReader)
                make(ServiceSpec.of("Format", "AvroReader").with("schema-access-strategy", strategy), properties);
    }

    RecordWriter writer(String type, String... properties) {
        return (RecordWriter) make(ServiceSpec.of("Format", type), properties);
    }

    Service make(ServiceSpec format, String... properties) {
        ServiceSpec spec = format.with("schema-registry", "Registry");
        for (int i = 0; i < properties.length; i += 2) spec = spec.with(properties[i], properties[i + 1]);
        return Formats.service(
                spec,
                ServiceSpec.of("Registry", "ConfluentSchemaRegistry").with("url", server.url()),
                ServiceSpec.of("Header in", "ConfluentEncodedSchemaReferenceReader"),
                ServiceSpec.of("Header out", "ConfluentEncodedSchemaReferenceWriter")
                        .with("Register Under Subject", "sales")
                        .with("Schema Registry", "Registry"));
    }

    static List<List<@Nullable Object>> parse(RecordReader reader, Bytes... messages) throws IOException {
        var rows = new ArrayList<List<@Nullable Object>>();
        RecordReader.MessageParser parser = reader.messages(ATTRIBUTES);
        for (Bytes message : messages) parser.parse(message, record -> rows.add(Formats.values(record)));
        return rows;
    }

    static byte[] print(RecordWriter writer, DataRecord record) throws IOException {
        return writer.messages(ATTRIBUTES, writer.schema(ATTRIBUTES, record.schema()))
                .print(record);
    }

    static Bytes hex(String digits) {
        return Bytes.of(HexFormat.of().parseHex(digits));
    }
}
