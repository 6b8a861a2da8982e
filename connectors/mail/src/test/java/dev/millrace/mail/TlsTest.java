package dev.millrace.mail;

import static dev.millrace.testkit.Samples.flowFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.rig.SelfSigned;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class TlsTest {
    private static SelfSigned key;
    private static MailServer server;
    private static ScriptedSmtp startingTls;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        key = SelfSigned.in(folder);
        System.setProperty("greenmail.tls.keystore.file", key.store().toString());
        System.setProperty("greenmail.tls.keystore.password", SelfSigned.PASSWORD);
        server = new MailServer("imaps", "pop3s", "smtps");
        server.deliver(MailServer.mail(1));
        startingTls = new ScriptedSmtp(key.serverContext());
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
        startingTls.close();
    }

    /** Says "done", or why not. */
    private static String attempt(String protocol, String host, boolean trusts) {
        String tls = trusts
                ? ", SSL Context Service: {StandardSSLContextService: {%s: '%s', %s: %s, %s: %s}}"
                        .formatted((Object[]) key.trust())
                : "";
        String account = "Host Name: " + host + ", User Name: '" + MailServer.USER + "', Password: '"
                + MailServer.PASSWORD + "', Port: ";
        String sending = "PutEmail: {From: a@example.org, To: b@example.org, SMTP Hostname: " + host + ", SMTP Port: ";
        String step = switch (protocol) {
            case "imaps" -> "ConsumeIMAP: {" + account + server.port(protocol);
            case "pop3s" ->
                "ConsumePOP3: {" + account + server.port(protocol) + (trusts ? "" : ", mail.pop3.ssl.enable: true");
            case "smtps" -> sending + server.port(protocol);
            default -> sending + startingTls.port() + ", SMTP START TLS: true";
        };
        boolean sends = step.startsWith("Put");
        String yaml = "%soutputs: [out]\nsteps:\n  Step:\n    %s%s}\n    routes: {success: out}\n%s"
                .formatted(
                        sends ? "inputs: {in: {to: Step}}\n" : "", step, tls, sends ? "    terminate: [failure]" : "");
        try (var flow = MailServer.flow(yaml).start()) {
            if (sends) flow.feed("in", flowFile());
            flow.await(
                    "an outcome",
                    () -> !flow.at("out").isEmpty() || !flow.bulletins().isEmpty());
            return flow.bulletins().isEmpty() ? "done" : flow.bulletins().getFirst();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"imaps", "pop3s", "smtps", "starttls"})
    void theCertificateAndTheNameAreChecked(String protocol) {
        assertThat(attempt(protocol, "127.0.0.1", true)).isEqualTo("done");
        assertThat(attempt(protocol, "127.0.0.1", false)).contains("unable to find valid certification path");
        assertThat(attempt(protocol, "localhost", true)).contains("No name matching localhost");
    }
}
