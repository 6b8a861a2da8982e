package dev.millrace.mail;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.read.FlowReader;
import dev.millrace.testkit.TestFlow;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ExampleTest {
    @Test
    void aMailStartsTheJobAndIsAnswered() throws Exception {
        try (var server = new MailServer("imap", "smtp")) {
            var operators = server.managers.getUserManager().createUser("ops@example.org", "ops", "secret");
            server.deliver(MailServer.mail("Run daily-sales"));
            var parameters = Map.of(
                    "mail.host",
                    "127.0.0.1",
                    "mail.tls",
                    "false",
                    "mail.password",
                    MailServer.PASSWORD,
                    "imap.port",
                    "" + server.port("imap"),
                    "smtp.port",
                    "" + server.port("smtp"));
            try (var flow = TestFlow.of(FlowReader.read(Path.of("../../examples/mail-trigger/flow.yaml"))
                    .withParameters(parameters))) {
                assertThat(flow.start().finish().bulletins()).isEmpty();
            }
            var answers =
                    server.managers.getImapHostManager().getInbox(operators).getMessages();
            assertThat(answers.getFirst().getMimeMessage().getSubject()).isEqualTo("Started daily-sales");
            assertThat(server.inbox().getUnseenCount()).isZero();
        }
    }
}
