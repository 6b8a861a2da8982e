package dev.millrace.processors.tls;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import dev.millrace.api.SslContextService;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Planner;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.processors.record.ConvertRecord;
import dev.millrace.records.json.JsonRecordSetWriter;
import dev.millrace.records.json.JsonTreeReader;
import dev.millrace.records.registry.ConfluentSchemaRegistry;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.Samples;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.security.KeyStore;
import java.time.Clock;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SslContextServiceTest {
    static final String PASSWORD = "store-secret";

    @TempDir
    static Path folder;

    static String keystore;
    static String truststore;

    @BeforeAll
    static void makeStores() throws Exception {
        keystore = folder.resolve("key.p12").toString();
        truststore = folder.resolve("trust.jks").toString();
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-alias",
                        "key",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=test",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-keystore",
                        keystore,
                        "-storepass",
                        PASSWORD)
                .start();
        assertThat(keytool.waitFor()).isZero();
        KeyStore trusted = KeyStore.getInstance("JKS");
        trusted.load(null, null);
        trusted.setCertificateEntry(
                "key",
                KeyStore.getInstance(Path.of(keystore).toFile(), PASSWORD.toCharArray())
                        .getCertificate("key"));
        try (OutputStream out = Files.newOutputStream(Path.of(truststore))) {
            trusted.store(out, PASSWORD.toCharArray());
        }
    }

    @Test
    void aSchemaRegistryIsReachedWithMutualTls() throws IOException {
        String[] both = {
            "Keystore Filename",
            keystore,
            "Keystore Password",
            PASSWORD,
            "Keystore Type",
            "PKCS12",
            "Truststore Filename",
            truststore,
            "Truststore Type",
            "JKS",
            "SSL Protocol",
            "TLSv1.3"
        };
        HttpsServer server =
                HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", exchange -> {
                    try (exchange) {
                        exchange.sendResponseHeaders(200, 0);
                        exchange.getResponseBody()
                                .write("""
                        {"id": 1, "version": 1, "schema": "{'type': 'record', 'name': 'r', 'fields': [{'name': 'a', 'type': 'string'}]}"}
                        """.replace("'", "\\\"").getBytes(UTF_8));
                    }
                });
        server.setHttpsConfigurator(new HttpsConfigurator(service(both).sslContext()) {
            @Override
            public void configure(HttpsParameters parameters) {
                SSLParameters strict = getSSLContext().getDefaultSSLParameters();
                strict.setNeedClientAuth(true);
                parameters.setSSLParameters(strict);
            }
        });
        server.start();
        try {
            ProcessorAssert convert = assertThatProcessor(ConvertRecord.class)
                    .withNamedService(
                            "Registry",
                            ConfluentSchemaRegistry.class,
                            "url",
                            "https://127.0.0.1:" + server.getAddress().getPort(),
                            "ssl-context",
                            "TLS")
                    .withService(
                            "Record Reader",
                            JsonTreeReader.class,
                            "Schema Access Strategy",
                            "schema-name",
                            "Schema Name",
                            "r",
                            "Schema Registry",
                            "Registry")
                    .withService("Record Writer", JsonRecordSetWriter.class, "Schema Write Strategy", "schema-name")
                    .given(Samples.textFile("{\"a\": 1}"));
            assertThat(convert.withNamedService("TLS", StandardRestrictedSSLContextService.class, both)
                            .run()
                            .only("success")
                            .attribute("schema.version"))
                    .isEqualTo("1");
            Outcome anonymous = convert.withNamedService(
                            "TLS", StandardSSLContextService.class, "Truststore Filename", truststore)
                    .run();
            assertThat(anonymous.at("failure")).isEmpty();
            assertThat(anonymous.stuck().toString()).contains("The schema registry cannot be reached");
        } finally {
            server.stop(0);
        }
    }

    @Test
    void aReplacedFileIsReadAgainUnlessItIsDamaged() throws IOException {
        Path copy = Files.copy(Path.of(truststore), folder.resolve("renewed.jks"));
        SslContextService service = service("Truststore Filename", copy.toString());
        SSLContext first = service.sslContext();
        assertThat(service.sslContext()).isSameAs(first);

        Files.setLastModifiedTime(Files.writeString(copy, "half written"), FileTime.fromMillis(1000));
        assertThat(service.sslContext()).isSameAs(first);
        Files.copy(Path.of(truststore), copy, StandardCopyOption.REPLACE_EXISTING);
        assertThat(service.sslContext()).isNotSameAs(first);
    }

    @Test
    void theProtocolBoundsWhatAClientOffers() {
        SSLContext context = service("Truststore Filename", truststore, "TLS Protocol", "TLSv1.2")
                .sslContext();
        assertThat(context.getDefaultSSLParameters().getProtocols()).containsExactly("TLSv1.2");
    }

    @Test
    void whatIsWrongIsNamed() throws IOException {
        String pem = Files.writeString(folder.resolve("ca.pem"), "-----BEGIN CERTIFICATE-----\n")
                .toString();
        assertThat(failure()).contains("it is required unless \"Keystore Filename\" is set");
        assertThat(failure("Keystore Filename", keystore)).contains("\"Keystore Password\": it is required");
        assertThat(failure("Keystore Filename", keystore, "Keystore Password", "hunter2"))
                .contains("\"Keystore Password\" does not open")
                .doesNotContain("hunter2");
        assertThat(failure("Keystore Filename", keystore, "Keystore Password", PASSWORD, "key-password", "other"))
                .contains("has another password");
        assertThat(failure("Keystore Filename", truststore, "Keystore Password", PASSWORD))
                .contains("holds no private key");
        assertThat(failure("Truststore Filename", pem)).contains("If it is PEM, convert it");
        assertThat(failure("Truststore Filename", "nowhere.jks")).isEqualTo("There is no file nowhere.jks.");
        assertThat(failure("Truststore Filename", truststore, "Truststore Type", "BCFKS"))
                .contains("BCFKS", "PKCS12");
    }

    static String failure(String... properties) {
        return String.valueOf(assertThatThrownBy(() -> service(properties).sslContext())
                .actual()
                .getMessage());
    }

    static SslContextService service(String... properties) {
        ServiceSpec spec = ServiceSpec.of("TLS", "StandardSSLContextService");
        for (int i = 0; i < properties.length; i += 2) spec = spec.with(properties[i], properties[i + 1]);
        return (SslContextService)
                new Planner(Catalog.load(SslContextServiceTest.class.getClassLoader()), Clock.systemUTC())
                        .service(spec);
    }
}
