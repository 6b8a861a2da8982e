package dev.millrace.mail;

import static dev.millrace.testkit.Samples.textFile;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.rig.Race;
import jakarta.mail.FetchProfile;
import jakarta.mail.Folder;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Store;
import jakarta.mail.Transport;
import jakarta.mail.UIDFolder;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayOutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.eclipse.angus.mail.imap.IMAPMessage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The bare readers keep their place on disk after each batch, as the flow does. */
class MailBench {
    private static final int MAILS = 500;
    private static final int FETCH_SIZE = 10;
    private static final String TEXT = ("x".repeat(70) + "\r\n").repeat(50);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"imap", "pop3"})
    void consume(String protocol) throws Exception {
        try (var server = new MailServer(protocol)) {
            for (int i = 0; i < MAILS; i++) server.deliver(MailServer.mail(i) + TEXT);
            String yaml = "outputs: [out]\nsteps:\n  Take:\n    %s\n    routes: {success: out}"
                    .formatted(server.consume(protocol, "Fetch Size: " + FETCH_SIZE));
            Race.run(
                    "Read mail of 4 KB by " + protocol,
                    MAILS,
                    "mails",
                    stopwatch -> {
                        try (var flow = MailServer.flow(yaml).start("Take")) {
                            stopwatch.time(() -> flow.start()
                                    .await("all mail", () -> flow.at("out").size() == MAILS));
                        }
                    },
                    stopwatch -> stopwatch.time(() -> readBare(server, protocol)));
        }
    }

    private void readBare(MailServer server, String protocol) throws Exception {
        try (Store store = MailServer.SESSION.getStore(protocol);
                var place = FileChannel.open(
                        folder.resolve("place"), StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            store.connect("127.0.0.1", server.port(protocol), MailServer.USER, MailServer.PASSWORD);
            Folder inbox = store.getFolder("INBOX");
            inbox.open(Folder.READ_ONLY);
            Message[] mails = inbox.getMessages();
            var ids = new FetchProfile();
            ids.add(UIDFolder.FetchProfileItem.UID);
            inbox.fetch(mails, ids);
            for (Message mail : mails) {
                var bytes = new ByteArrayOutputStream();
                if (mail instanceof IMAPMessage imap) imap.getMimeStream().transferTo(bytes);
                else ((MimeMessage) mail).writeTo(bytes, null);
                if (mail.getMessageNumber() % FETCH_SIZE != 0) continue;
                place.write(UTF_8.encode(mail.getMessageNumber() + "\n"));
                place.force(false);
            }
            assertThat(mails).hasSize(MAILS);
        }
    }

    @Test
    void send() throws Exception {
        try (var server = new MailServer("smtp")) {
            String yaml =
                    "inputs: {in: {to: Send}}\noutputs: [out]\nsteps:\n  Send:\n    %s\n    routes: {success: out}\n    terminate: [failure]"
                            .formatted(server.send()
                                    .replace("true}", "true, SMTP Socket Factory: javax.net.SocketFactory}"));
            Race.run(
                    "Send mail of 4 KB",
                    MAILS,
                    "mails",
                    stopwatch -> {
                        try (var flow = MailServer.flow(yaml).start()) {
                            List<FlowFile> files = Stream.generate(() -> textFile(TEXT))
                                    .limit(MAILS)
                                    .toList();
                            stopwatch.time(() -> flow.feed("in", files)
                                    .await("all is sent", () -> flow.at("out").size() == MAILS));
                        }
                    },
                    stopwatch -> stopwatch.time(() -> sendBare(server)));
        }
    }

    private static void sendBare(MailServer server) throws MessagingException {
        var settings = new Properties();
        settings.putAll(Map.of("mail.smtp.timeout", "300000", "mail.smtp.writetimeout", "300000"));
        try (Transport transport = Session.getInstance(settings).getTransport("smtp")) {
            transport.connect("127.0.0.1", server.port("smtp"), null, null);
            for (int i = 0; i < MAILS; i++) {
                var mail = new MimeMessage(MailServer.SESSION);
                mail.setFrom("a@example.org");
                mail.setRecipients(Message.RecipientType.TO, MailServer.USER);
                mail.setSubject("Mail " + i);
                mail.setText(TEXT, "UTF-8");
                transport.sendMessage(mail, mail.getAllRecipients());
            }
        }
    }
}
