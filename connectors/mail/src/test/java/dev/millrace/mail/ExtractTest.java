package dev.millrace.mail;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.flowFile;
import static dev.millrace.testkit.Samples.textFile;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Samples;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExtractTest {
    private static String mail(String encoding, String attachment) {
        return """
            From: Ann <ann@example.org>
            To: bo@example.org, cy@example.org
            Cc: desk@example.org
            Subject: =?UTF-8?Q?Gr=C3=B6=C3=9Fe?=
            Message-ID: <1@example.org>
            X-Mailer: Pen
            Content-Type: multipart/mixed; boundary=outer

            --outer
            Content-Type: multipart/alternative; boundary=inner

            --inner
            Content-Type: text/plain

            Hello
            --inner--
            --outer
            Content-Type: text/csv;
             charset=UTF-8
            Content-Disposition: attachment; filename="=?UTF-8?Q?=C3=9Cbersicht.csv?="
            Content-Transfer-Encoding: %s

            %s
            --outer--
            """.formatted(encoding, attachment);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void putsHeadersInAttributes(String lineEnd) {
        FlowFile read = assertThatProcessor(ExtractEmailHeaders.class)
                .given(textFile(mail("7bit", "a,b").replace("\n", lineEnd)))
                .run()
                .only("success");
        assertThat(read.attributes())
                .containsAllEntriesOf(Map.of(
                        "email.headers.from.0",
                        "Ann <ann@example.org>",
                        "email.headers.to.1",
                        "cy@example.org",
                        "email.headers.cc.0",
                        "desk@example.org",
                        "email.headers.subject",
                        "Größe",
                        "email.headers.message-id",
                        "<1@example.org>",
                        "email.headers.x-mailer",
                        "Pen",
                        "email.attachment_count",
                        "2"));
    }

    @Test
    void readsHeadersInPlainUtf8() {
        FlowFile read = assertThatProcessor(ExtractEmailHeaders.class)
                .given(textFile(MailServer.mail("Größe")))
                .run()
                .only("success");
        assertThat(read.attributes())
                .containsEntry("email.headers.subject", "Größe")
                .containsEntry("email.attachment_count", "0");
    }

    @Test
    void aMalformedAddressFailsOnlyWhenStrict() {
        FlowFile odd = textFile("From: ann@example.org\nTo: <bo@@\n\n");
        assertThat(assertThatProcessor(ExtractEmailHeaders.class)
                        .given(odd)
                        .run()
                        .only("failure")
                        .attribute("failure.reason"))
                .contains("in \"<bo@@\"");
        assertThat(assertThatProcessor(ExtractEmailHeaders.class)
                        .with("STRICT_ADDRESS_PARSING", "false")
                        .given(odd)
                        .run()
                        .at("success"))
                .hasSize(1);
    }

    @Test
    void decodesEachPartOfAMailOnDisk() {
        byte[] bytes = new byte[1_500_000];
        new Random(1).nextBytes(bytes);
        Outcome outcome = assertThatProcessor(ExtractEmailAttachments.class)
                .withMemoryBudget(100_000)
                .given(textFile(mail("base64", Base64.getMimeEncoder().encodeToString(bytes)), "filename", "mail.eml"))
                .run();
        assertThat(outcome.at("attachments"))
                .extracting(file -> file.attribute("filename"))
                .containsExactly("mail.eml", "Übersicht.csv");
        assertThat(outcome.texts("attachments").getFirst()).isEqualTo("Hello");
        FlowFile csv = outcome.at("attachments").getLast();
        assertThat(Samples.bytes(csv).toArray()).isEqualTo(bytes);
        assertThat(csv.attributes())
                .containsEntry("mime.type", "text/csv; charset=UTF-8")
                .containsEntry("email.attachment.parent.filename", "mail.eml")
                .containsEntry(
                        "email.attachment.parent.uuid", outcome.only("original").attribute("uuid"));
    }

    @Test
    void failsWhatIsNoMailAndSendsNoneOfItsParts() {
        String nested = "From: a@example.org\n"
                + IntStream.range(0, 60)
                        .mapToObj(depth ->
                                "Content-Type: multipart/mixed; boundary=b%d.\n\n--b%d.\n".formatted(depth, depth))
                        .collect(Collectors.joining());
        Outcome outcome = assertThatProcessor(ExtractEmailAttachments.class)
                .given(
                        textFile("a,b\n1,2\n"),
                        textFile("a,b\n".repeat(300_000)),
                        textFile(mail("base64", "QUJDR")),
                        textFile(mail("rot13", "x")),
                        textFile(nested))
                .run();
        assertThat(outcome.at("attachments")).isEmpty();
        assertThat(outcome.at("failure"))
                .extracting(file -> file.attribute("failure.reason"))
                .satisfiesExactly(
                        reason -> assertThat(reason).contains("It has no From header"),
                        reason -> assertThat(reason).contains("No empty line ends its headers within 1 MB"),
                        reason -> assertThat(reason).contains("base64"),
                        reason -> assertThat(reason).contains("Unknown encoding: rot13"),
                        reason -> assertThat(reason).contains("nested more than 50 deep"));
    }

    @Test
    void everyDamagedMailIsRouted() {
        var random = new Random(2);
        var damaged = new FlowFile[400];
        for (int i = 0; i < damaged.length; i++) {
            byte[] bytes =
                    mail(i % 2 == 0 ? "base64" : "quoted-printable", "QUJD").getBytes(UTF_8);
            for (int change = 0; change < 4; change++)
                bytes[random.nextInt(bytes.length)] = (byte) "\n\r\";=-<\0ÿ ".charAt(random.nextInt(10));
            damaged[i] = flowFile().withContent(Content.of(Arrays.copyOf(bytes, bytes.length - random.nextInt(60))));
        }
        assertThat(assertThatProcessor(ExtractEmailAttachments.class)
                        .given(damaged)
                        .run()
                        .stuck())
                .isEmpty();
        assertThat(assertThatProcessor(ExtractEmailHeaders.class)
                        .given(damaged)
                        .run()
                        .stuck())
                .isEmpty();
    }
}
