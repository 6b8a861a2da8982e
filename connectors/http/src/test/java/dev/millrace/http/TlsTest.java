package dev.millrace.http;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.http.client.InvokeHTTP;
import dev.millrace.http.server.HandleHttpRequest;
import dev.millrace.http.server.StandardHttpContextMap;
import dev.millrace.processors.tls.StandardSSLContextService;
import dev.millrace.testkit.Outcome;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** InvokeHTTP calls the steps that listen. Both ends have the same self-signed certificate, for 127.0.0.1. */
@Tag("slow")
class TlsTest {
    private static final String PASSWORD = "store-secret";
    private static final String SUBJECT = "CN=mill, O=Race";

    private static String[] key;
    private static String[] trust;
    private static String[] both;

    @BeforeAll
    static void makeTheKey(@TempDir Path folder) throws Exception {
        String store = folder.resolve("key.p12").toString();
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        var command = new ProcessBuilder(
                keytool,
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                SUBJECT,
                "-ext",
                "san=ip:127.0.0.1",
                "-keystore",
                store,
                "-storepass",
                PASSWORD);
        assertThat(command.start().waitFor()).isZero();
        key = new String[] {"Keystore Filename", store, "Keystore Password", PASSWORD, "Keystore Type", "PKCS12"};
        trust = new String[] {"Truststore Filename", store, "Truststore Password", PASSWORD, "Truststore Type", "PKCS12"
        };
        both = Stream.of(key, trust).flatMap(Stream::of).toArray(String[]::new);
    }

    private static Served serve(Group group, String[] stores) {
        ServiceSpec tls = ServiceSpec.of("Tls", "StandardSSLContextService");
        for (int i = 0; i < stores.length; i += 2) tls = tls.with(stores[i], stores[i + 1]);
        return new Served(group.with(tls));
    }

    private static Outcome post(String host, Served served, String... stores) {
        var step = assertThatProcessor(InvokeHTTP.class)
                .with("HTTP Method", "POST")
                .with("HTTP URL", "https://" + host + ":" + served.port() + "/contentListener");
        if (stores.length > 0) step.withService("SSL Context Service", StandardSSLContextService.class, stores);
        return step.given(textFile("hello")).run();
    }

    @Test
    void theServersCertificateAndNameAreVerified() {
        try (var served = serve(Served.listening("SSL Context Service", "Tls"), key)) {
            assertThat(post("127.0.0.1", served).only("Failure").attribute("failure.reason"))
                    .contains("SSLHandshakeException");
            assertThat(post("localhost", served, trust).only("Failure").attribute("failure.reason"))
                    .contains("localhost not verified");
            assertThat(post("127.0.0.1", served, trust).only("Response").attribute("invokehttp.remote.dn"))
                    .isEqualTo("CN=mill,O=Race");
            assertThat(served.flow.finish().texts("out")).containsExactly("hello");
        }
    }

    @Test
    void aTruststoreMakesListenHttpAskForACertificate() {
        try (var served = serve(Served.listening("SSL Context Service", "Tls"), both)) {
            post("127.0.0.1", served, trust).only("Failure");
            post("127.0.0.1", served, both).only("Response");
            assertThat(served.flow.finish().at("out"))
                    .map(file -> file.attribute("restlistener.remote.user.dn"))
                    .containsExactly(SUBJECT);
        }
    }

    @Test
    void aPatternKeepsOutOtherCertificatesAndThoseWithNone() {
        try (var served = serve(
                Served.listening(
                        "SSL Context Service",
                        "Tls",
                        "Client Authentication",
                        "WANT",
                        "Authorized Subject DN Pattern",
                        "CN=airflow.*"),
                both)) {
            assertThat(post("127.0.0.1", served, both).only("No Retry").attribute("invokehttp.response.body"))
                    .startsWith("The certificate of \"" + SUBJECT);
            assertThat(post("127.0.0.1", served, trust).only("No Retry").attribute("invokehttp.status.code"))
                    .isEqualTo("403");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"H2", "H2_HTTP_1_1"})
    void aRequestOverHttp2CarriesItsCertificate(String protocols) {
        try (var served = serve(
                RequestResponseTest.echo(
                        "SSL Context Service",
                        "Tls",
                        "Client Authentication",
                        "Need Authentication",
                        "HTTP Protocols",
                        protocols),
                both)) {
            assertThat(post("127.0.0.1", served, both).texts("Response")).containsExactly("hello");
            assertThat(served.flow.finish().at("sent").getFirst().attributes())
                    .containsAllEntriesOf(Map.of(
                            "http.protocol",
                            "HTTP/2.0",
                            "http.subject.dn",
                            SUBJECT,
                            "http.issuer.dn",
                            SUBJECT,
                            "http.certificate.sans.0.nameType",
                            "iPAddress",
                            "http.certificate.sans.0.name",
                            "127.0.0.1"));
        }
    }

    @Test
    void certificatesCannotBeNeededWithoutTls() {
        assertThatProcessor(HandleHttpRequest.class)
                .withService("HTTP Context Map", StandardHttpContextMap.class)
                .with("Hostname", "127.0.0.1")
                .with("Listening Port", "0")
                .with("Client Authentication", "Need Authentication")
                .isRefused("anyone could call");
    }
}
