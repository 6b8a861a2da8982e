package dev.millrace.mail;

import static dev.millrace.mail.MailServer.mail;
import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.testkit.TestFlow;
import jakarta.mail.Flags;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class ConsumeTest {
    private MailServer server;

    /** Holds each batch until it is told whether to pass it. */
    public static final class Gate implements Processor {
        static final Semaphore ENTERED = new Semaphore(0);
        static final Semaphore OPENED = new Semaphore(0);
        static final AtomicBoolean PASSES = new AtomicBoolean();

        @Override
        public Set<Route> routes() {
            return Set.of(Route.SUCCESS);
        }

        @Override
        public Purity purity() {
            return Purity.ORDERED;
        }

        @Override
        public void process(List<FlowFile> batch, Output out) {
            ENTERED.release();
            OPENED.acquireUninterruptibly();
            if (!PASSES.get()) throw new OutageException("Not yet");
            batch.forEach(file -> out.send(Route.SUCCESS, file));
        }
    }

    @BeforeEach
    void start() throws Exception {
        server = new MailServer("imap", "pop3");
    }

    @AfterEach
    void stop() {
        server.close();
    }

    private TestFlow consume(String step) {
        return MailServer.flow("""
                outputs: [out]
                steps:
                  Take:
                    %s
                    Yield Duration: 10 ms
                    routes: {success: out}
                """.formatted(step));
    }

    private TestFlow gated(String step) {
        Gate.ENTERED.drainPermits();
        Gate.OPENED.drainPermits();
        return MailServer.flow("""
                Execution Engine: Stateless
                outputs: [out]
                steps:
                  Take:
                    %s
                    Yield Duration: 10 ms
                    routes: {success: Gate}
                  Gate:
                    Gate: {}
                    Yield Duration: 10 ms
                    routes: {success: out}
                """.formatted(step)).withComponents(Gate.class);
    }

    private static void passGate(boolean passes) {
        Gate.PASSES.set(passes);
        Gate.OPENED.release();
    }

    @ParameterizedTest
    @ValueSource(strings = {"imap", "pop3"})
    void takesEachMessageOnceAcrossRestartsAndLeavesItUnread(String protocol) throws Exception {
        var mails = new ArrayList<>(server.deliverNumbered(25));
        try (var flow = consume(server.consume(protocol, "Fetch Size: 20"))) {
            assertThat(flow.start().finish().texts("out")).isEqualTo(mails);
            flow.stop();
            server.deliver(mail("late"));
            mails.add(mail("late"));
            assertThat(flow.start().finish().texts("out")).isEqualTo(mails);
            assertThat(flow.bulletins()).isEmpty();
            assertThat(flow.provenance().toString()).doesNotContain(MailServer.PASSWORD);
        }
        assertThat(server.inbox().getMessageCount()).isEqualTo(26);
        // GreenMail itself marks what POP3 retrieves.
        if (protocol.equals("imap")) assertThat(server.inbox().getUnseenCount()).isEqualTo(26);
    }

    @ParameterizedTest
    @CsvSource({"imap, 200", "pop3, 200", "imap, 2097152", "imap, 2100000"})
    void keepsEveryByte(String protocol, int size) throws Exception {
        String start = "from:   ops@example.org\r\nX-Odd: a\r\n\t b\r\n\r\n.\r\n..dots\r\n";
        String mail = (start + ("x".repeat(70) + "\r\n").repeat(size / 70)).substring(0, size - 3) + "z\r\n";
        server.deliver(mail);
        try (var flow = consume(server.consume(protocol, "Fetch Size: 1"))) {
            assertThat(flow.start().finish().texts("out").equals(List.of(mail)))
                    .as("%s", size > 200 ? "same" : flow.texts("out"))
                    .isTrue();
        }
    }

    @Test
    void imapPassesOverWhatIsReadAnsweredOrDeletedAndExpungesOnlyItsOwn() throws Exception {
        server.deliver(mail("read"), Flags.Flag.SEEN);
        server.deliver(mail("answered"), Flags.Flag.ANSWERED);
        server.deliver(mail("deleted"), Flags.Flag.DELETED);
        server.deliver(mail("nifi"), new Flags("spring-integration-mail-adapter"));
        server.deliver(mail("new"));
        try (var flow = consume(server.consume("imap", "Delete Messages: true"))) {
            assertThat(flow.start().finish().texts("out")).containsExactly(mail("new"));
        }
        assertThat(server.subjects()).containsExactlyInAnyOrder("read", "answered", "deleted", "nifi");
    }

    @ParameterizedTest
    @CsvSource({"imap, Mark Messages as Read", "imap, Delete Messages", "pop3, Delete Messages"})
    void changesTheServerOnlyAfterTheCommit(String protocol, String change) throws Exception {
        server.deliver(mail(1));
        IntSupplier left = change.startsWith("Mark") ? server.inbox()::getUnseenCount : server.inbox()::getMessageCount;
        try (var flow = gated(server.consume(protocol, change + ": true")).start()) {
            Gate.ENTERED.acquire();
            passGate(false);
            Gate.ENTERED.acquire();
            int whileOnItsWay = left.getAsInt();
            passGate(true);
            flow.await("the message is changed", () -> left.getAsInt() == 0);
            assertThat(whileOnItsWay).isOne();
            assertThat(flow.finish().texts("out")).containsExactly(mail(1));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"imap", "pop3"})
    void deletesAfterARestartWhatAnOutageLeft(String protocol) throws Exception {
        server.deliver(mail(1));
        try (var flow = gated(server.consume(protocol, "Delete Messages: true")).start()) {
            Gate.ENTERED.acquire();
            server.stop();
            passGate(true);
            flow.await("it is through", () -> flow.at("out").size() == 1);
            flow.stop();
            assertThat(server.inbox().getMessageCount()).isOne();
            server.start();
            flow.start().await("it is deleted", () -> server.inbox().getMessageCount() == 0);
            assertThat(flow.finish().texts("out")).containsExactly(mail(1));
        }
    }

    @Test
    void aFolderThatIsNumberedAnewIsReadAnew() throws Exception {
        var folders = server.managers.getImapHostManager();
        folders.createMailbox(server.user, "Aufträge").store(MailServer.parse(mail("old")));
        long validity = folders.getFolder(server.user, "Aufträge").getUidValidity();
        try (var flow = consume(server.consume("imap", "Folder: Aufträge"))) {
            flow.start().finish().stop();
            // GreenMail's UIDVALIDITY is the second in which the folder was made.
            flow.start("Take").await("a second has passed", () -> Instant.now().getEpochSecond() > validity);
            folders.deleteMailbox(server.user, "Aufträge");
            folders.createMailbox(server.user, "Aufträge").store(MailServer.parse(mail("new")));
            assertThat(flow.start().finish().texts("out")).containsExactly(mail("old"), mail("new"));
            assertThat(flow.bulletins()).singleElement().asString().contains("has numbered the messages");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            imap | Folder: Lost                     | /Lost does not exist. Correct Folder.
            imap | mail.imap.starttls.enable: true  | STARTTLS required but not supported
            pop3 | mail.pop3.starttls.enable: true  | STLS required but not supported
            pop3 | mail.pop3.socketFactory.class: javax.net.ssl.SSLSocketFactory | SSL message
            """)
    void takesNothingWhereItCannotDoAsAsked(String protocol, String property, String message) throws Exception {
        server.deliver(mail(1));
        try (var flow = consume(server.consume(protocol, property)).start()) {
            flow.await("a bulletin", () -> !flow.bulletins().isEmpty());
            assertThat(flow.bulletins().getFirst()).contains(message).doesNotContain(MailServer.PASSWORD);
            assertThat(flow.at("out")).isEmpty();
        }
    }

    @Test
    void getsANewTokenWhenOneIsRefused() throws Exception {
        server.deliver(mail(1));
        String step =
                server.consume("imap", "Authorization Mode: Use OAuth2, OAuth2 Access Token Provider: {Tokens: {}}");
        try (var flow = consume(step).withComponents(Tokens.class).start()) {
            flow.await("the mail", () -> flow.at("out").size() == 1);
            assertThat(flow.bulletins().getFirst())
                    .contains("refused the sign-in. Check the user and the password or token.");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            folder     | Archive | POP3 has only the folder INBOX
            mail.debug | true    | It would print all mail
            Fetch Sise | 5       | There is no such property
            """)
    void refusesWhatItWouldIgnore(String property, String value, String message) {
        assertThatProcessor(ConsumePOP3.class)
                .with("host", "127.0.0.1")
                .with("port", "" + server.port("pop3"))
                .with("user", "u")
                .with("password", "secret")
                .with(property, value)
                .isRefused(message);
    }
}
