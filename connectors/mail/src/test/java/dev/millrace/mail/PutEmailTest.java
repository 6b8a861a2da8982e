package dev.millrace.mail;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.flowFile;
import static dev.millrace.testkit.Samples.textFile;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.TestFlow;
import jakarta.mail.MessagingException;
import jakarta.mail.Multipart;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeUtility;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Base64;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PutEmailTest {
    private ScriptedSmtp server;

    @BeforeEach
    void start() throws IOException {
        server = new ScriptedSmtp(null);
    }

    @AfterEach
    void stop() throws IOException {
        server.close();
    }

    static ProcessorAssert putEmail(int port) {
        return assertThatProcessor(PutEmail.class)
                .with("SMTP Hostname", "127.0.0.1")
                .with("SMTP Port", "" + port)
                .with("From", "flow@example.org")
                .with("To", "ann@example.org");
    }

    private ProcessorAssert putEmail() {
        return putEmail(server.port());
    }

    private TestFlow flow(String properties) {
        return MailServer.flow("""
                inputs: {in: {to: Send}}
                outputs: [sent, failed]
                steps:
                  Send:
                    PutEmail: {SMTP Hostname: 127.0.0.1, SMTP Port: %s, From: a@example.org, To: "${to}@example.org", %s}
                    Yield Duration: 10 ms
                    routes: {success: sent, failure: failed}
                """.formatted(server.port(), properties))
                .withComponents(Tokens.class)
                .start();
    }

    private MimeMessage received() throws MessagingException {
        assertThat(server.accepted).hasSize(1);
        return MailServer.parse(server.accepted.getFirst());
    }

    @Test
    void addressesTheMailAndHidesBlindCopies() throws Exception {
        putEmail()
                .with("From", "Jörg <flow@example.org>")
                .with("CC", "bo@example.org, cy@bücher.example")
                .with("BCC", "hidden@example.org")
                .with("Reply-To", "desk@example.org")
                .with("Subject", "Größe ${n}")
                .with("Message", "Zürich ${n}")
                .with("attribute-name-regex", "X-.*")
                .with("mail.smtp.from", "bounce-${n}@example.org")
                .given(flowFile("n", "7", "X-Batch", "été"))
                .run()
                .only("success");
        assertThat(server.commands("MAIL")).containsExactly("MAIL FROM:<bounce-7@example.org>");
        assertThat(server.commands("RCPT"))
                .containsExactly(
                        "RCPT TO:<ann@example.org>",
                        "RCPT TO:<bo@example.org>",
                        "RCPT TO:<cy@xn--bcher-kva.example>",
                        "RCPT TO:<hidden@example.org>");
        assertThat(server.accepted.getFirst())
                .doesNotContain("hidden")
                .contains("Reply-To: desk@example.org", "X-Mailer: NiFi", "Date: ")
                .isASCII();
        MimeMessage mail = received();
        assertThat(((InternetAddress) mail.getFrom()[0]).getPersonal()).isEqualTo("Jörg");
        assertThat(mail.getSubject()).isEqualTo("Größe 7");
        assertThat(mail.getContent().toString()).startsWith("Zürich 7");
        assertThat(MimeUtility.decodeText(mail.getHeader("X-Batch", null))).isEqualTo("été");
    }

    @Test
    void attachesEveryByteAndListsAttributes() throws Exception {
        String text = "a\nb\r\n.\nü".repeat(50_000);
        putEmail()
                .with("Attach File", "true")
                .with("Include All Attributes In Message", "true")
                .with("Message", "See this")
                .withMemoryBudget(100_000)
                .given(textFile(text, "filename", "Übersicht.csv", "mime.type", "text/csv"))
                .run()
                .only("success");
        var parts = (Multipart) received().getContent();
        assertThat(parts.getBodyPart(0).getContent().toString())
                .startsWith("See this")
                .contains("fileSize = '450000'", "mime.type = 'text/csv'");
        assertThat(parts.getBodyPart(1).getFileName()).isEqualTo("Übersicht.csv");
        assertThat(parts.getBodyPart(1).isMimeType("text/csv")).isTrue();
        assertThat(parts.getBodyPart(1).getInputStream()).hasBinaryContent(text.getBytes(UTF_8));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ISO-8859-1", "UTF-16LE"})
    void sendsContentAsTheBodyInItsCharacterSet(Charset charset) throws Exception {
        String html = "<p>Größe</p>\r\n";
        putEmail()
                .with("email-ff-content-as-message", "true")
                .with("Content Type", "text/html")
                .with("input-character-set", charset.name())
                .given(flowFile().withContent(Content.of(html.getBytes(charset))))
                .run()
                .only("success");
        assertThat(received().getContent()).isEqualTo(html);
        assertThat(received().isMimeType("text/html")).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"\r\n", "\n", "\r", "\r\n\r\n", "\u010d\u010a"})
    void aLineBreakAddsNoHeaderOrRecipient(String lineBreak) throws Exception {
        String text = "x" + lineBreak + "Bcc: other@example.org";
        putEmail()
                .with("Subject", "${X-Note}")
                .with("SMTP X-Mailer Header", "${X-Note}")
                .with("attribute-name-regex", ".*")
                .with("Attach File", "true")
                .given(flowFile("X-Note", text, "filename", text, "Cc", "other@example.org"))
                .run()
                .only("success");
        assertThat(server.accepted.getFirst().lines())
                .noneMatch(line -> line.startsWith("Bcc") || line.startsWith("Cc"));
        assertThat(server.commands("RCPT")).containsExactly("RCPT TO:<ann@example.org>");
    }

    @Test
    void failsWhatMakesNoValidMail() {
        Outcome outcome = putEmail()
                .with("To", "${to}")
                .with("Attach File", "true")
                .with("attribute-name-regex", "X.*")
                .given(
                        flowFile("to", "a@example.org,\r\nb@example.org"),
                        flowFile("to", "a b@"),
                        flowFile("to", "é@example.org"),
                        flowFile(),
                        flowFile("to", "a@example.org", "mime.type", "csv"),
                        flowFile("to", "a@example.org", "X: y", "z"))
                .run();
        assertThat(outcome.at("failure"))
                .extracting(file -> file.attribute("failure.reason"))
                .satisfiesExactly(
                        reason -> assertThat(reason)
                                .contains("To is \"a@example.org, b@example.org\"", "It has a line break"),
                        reason -> assertThat(reason).contains("which is not a list of addresses"),
                        reason -> assertThat(reason).contains("What comes before the @ must be ASCII"),
                        reason -> assertThat(reason).contains("To, CC and BCC are all empty"),
                        reason -> assertThat(reason)
                                .contains("The attribute mime.type is \"csv\", which is not a MIME type"),
                        reason -> assertThat(reason).contains("The attribute \"X: y\" cannot be sent as a header"));
        assertThat(server.commands).isEmpty();
    }

    @Test
    void aBatchSharesAConnectionAndOneRefusalDoesNotEndIt() {
        server.answers.put("RCPT TO:<gone", "550 5.1.1 No such user");
        try (var flow = flow("CC: desk@example.org")) {
            flow.feed("in", flowFile("to", "ann"), flowFile("to", "gone"), flowFile("to", "bo"))
                    .finish();
            assertThat(flow.at("sent")).hasSize(2);
            assertThat(flow.at("failed").getFirst().attribute("failure.reason"))
                    .contains(
                            "refused the message, and nobody was sent it. For gone@example.org it said \"550 5.1.1 No such user\".");
        }
        assertThat(server.accepted).hasSize(2);
        assertThat(server.commands("EHLO")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"AUTH", "MAIL", "RCPT", "."})
    void aRefusalForGoodIsAFailure(String command) {
        server.answers.put(command, "554 Never");
        Outcome outcome = putEmail()
                .with("SMTP Username", "ann")
                .with("SMTP Password", "hunter2")
                .given(flowFile(), flowFile())
                .run();
        assertThat(outcome.at("failure"))
                .hasSize(2)
                .allSatisfy(file -> assertThat(file.attribute("failure.reason"))
                        .contains("554 Never")
                        .doesNotContain("hunter2"));
        assertThat(server.commands("AUTH")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"AUTH", "MAIL", "RCPT TO:<bo", "."})
    void aRefusalForNowMakesDataWaitInOrder(String command) {
        server.answers.put(command, "451 Later");
        try (var flow = flow("SMTP Username: ann, SMTP Password: hunter2")) {
            flow.feed("in", flowFile("to", "ann"), flowFile("to", "bo"), flowFile("to", "cy"));
            flow.await("a bulletin", () -> flow.bulletins().toString().contains("451 Later"));
            server.answers.clear();
            assertThat(flow.finish().at("sent"))
                    .extracting(file -> file.attribute("to"))
                    .containsExactly("ann", "bo", "cy");
        }
        assertThat(server.accepted).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource({"250 ok, 1", "421 Closing, 2"})
    void aFullBatchLeavesItsConnectionToTheNextIfItStillWorks(String answer, int connections) {
        server.answers.put("NOOP", answer);
        try (var flow = flow("Subject: many")) {
            flow.feed(
                    "in", Stream.generate(() -> flowFile("to", "ann")).limit(70).toList());
            assertThat(flow.finish().at("sent")).hasSize(70);
            assertThat(flow.bulletins()).isEmpty();
        }
        assertThat(server.accepted).hasSize(70);
        assertThat(server.commands("EHLO")).hasSize(connections);
    }

    @Test
    void aMailThatReachedSomeIsNotSentAgain() {
        server.answers.put("RCPT TO:<bo", "452 Mailbox full");
        FlowFile failed = putEmail()
                .with("CC", "bo@example.org")
                .with("mail.smtp.sendpartial", "true")
                .given(flowFile())
                .run()
                .only("failure");
        assertThat(failed.attribute("failure.reason"))
                .contains("took the message only for ann@example.org", "452 Mailbox full");
    }

    @Test
    void sendsNothingWithoutTheStartTlsThatWasAskedFor() {
        try (var flow = flow("SMTP TLS: true, SMTP Username: ann, SMTP Password: hunter2")) {
            flow.feed("in", flowFile("to", "ann"));
            flow.await("a bulletin", () -> flow.bulletins().toString().contains("host does not support STARTTLS"));
            assertThat(flow.at("failed")).isEmpty();
        }
        assertThat(server.commands).noneMatch(command -> command.startsWith("AUTH") || command.startsWith("MAIL"));
    }

    @Test
    void getsANewTokenWhenOneIsRefused() {
        UnaryOperator<String> signIn = token -> "AUTH XOAUTH2 "
                + Base64.getEncoder().encodeToString(("user=ann\1auth=Bearer " + token + "\1\1").getBytes(UTF_8));
        server.answers.put(signIn.apply("expired"), "535 Expired");
        try (var flow = flow(
                "SMTP Username: ann, Authorization Mode: Use OAuth2, OAuth2 Access Token Provider: {Tokens: {}}")) {
            assertThat(flow.feed("in", flowFile("to", "ann")).finish().at("sent"))
                    .hasSize(1);
        }
        assertThat(server.commands("AUTH")).containsExactly(signIn.apply("expired"), signIn.apply(MailServer.PASSWORD));
    }

    @Test
    void refusesSettingsThatCannotWork() {
        putEmail().with("To", null).isRefused("The mail has no recipient. Set To, CC or BCC.");
        putEmail().with("mail.smtp.host", "127.0.0.1").isRefused("One of the step's own SMTP properties sets this.");
        putEmail().with("Subjekt", "x").isRefused("There is no such property.");
    }
}
