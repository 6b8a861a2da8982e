package dev.millrace.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.Managers;
import com.icegreen.greenmail.imap.ImapHandler;
import com.icegreen.greenmail.pop3.Pop3Handler;
import com.icegreen.greenmail.pop3.commands.Pop3CommandRegistry;
import com.icegreen.greenmail.server.AbstractServer;
import com.icegreen.greenmail.server.ProtocolHandler;
import com.icegreen.greenmail.smtp.SmtpServer;
import com.icegreen.greenmail.store.MailFolder;
import com.icegreen.greenmail.user.GreenMailUser;
import com.icegreen.greenmail.util.ServerSetup;
import dev.millrace.flow.read.FlowReader;
import dev.millrace.rig.FreePorts;
import dev.millrace.testkit.TestFlow;
import jakarta.mail.Flags;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.net.Socket;
import java.net.SocketException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** GreenMail on loopback, with one user. It keeps its mail while it is stopped. */
final class MailServer implements AutoCloseable {
    static final String USER = "jobs@example.org";
    static final String PASSWORD = "p@ss:w/rd%41";
    static final Session SESSION = Session.getInstance(new Properties());

    final Managers managers = new Managers();
    final GreenMailUser user;
    private final Map<String, Integer> ports = new HashMap<>();
    private final List<AbstractServer> running = new ArrayList<>();

    MailServer(String... protocols) throws Exception {
        user = managers.getUserManager().createUser(USER, USER, PASSWORD);
        for (String protocol : protocols) ports.put(protocol, FreePorts.next());
        start();
    }

    static String mail(Object subject) {
        return "From: ops@example.org\r\nSubject: " + subject + "\r\n\r\nText\r\n";
    }

    static MimeMessage parse(String text) throws MessagingException {
        return new MimeMessage(SESSION, new ByteArrayInputStream(text.getBytes(UTF_8)));
    }

    static TestFlow flow(String yaml) {
        return TestFlow.of(FlowReader.read("flow.yaml", yaml.getBytes(UTF_8)));
    }

    void start() throws InterruptedException {
        var users = managers.getUserManager();
        for (var port : ports.entrySet()) {
            var setup = new ServerSetup(port.getValue(), "127.0.0.1", port.getKey());
            AbstractServer server = switch (port.getKey().substring(0, 4)) {
                case "imap" -> reading(setup, socket -> new ImapHandler(users, managers.getImapHostManager(), socket));
                case "pop3" -> reading(setup, socket -> new Pop3Handler(new Pop3CommandRegistry(), users, socket));
                default -> new SmtpServer(setup, managers);
            };
            server.startService();
            assertThat(server.waitTillRunning(20_000)).isTrue();
            running.add(server);
        }
    }

    /** GreenMail's own servers send an answer in pieces, and so wait 40 ms for a delayed ACK on every message. */
    private AbstractServer reading(ServerSetup setup, Function<Socket, ProtocolHandler> handler) {
        return new AbstractServer(setup, managers) {
            @Override
            protected void handleClientSocket(Socket socket) throws SocketException {
                socket.setTcpNoDelay(true);
                super.handleClientSocket(socket);
            }

            @Override
            protected ProtocolHandler createProtocolHandler(Socket socket) {
                return handler.apply(socket);
            }
        };
    }

    int port(String protocol) {
        return ports.get(protocol);
    }

    /** The type and properties of a step that reads the user's mail, as YAML. */
    String consume(String protocol, String more) {
        return "%s: {Host Name: 127.0.0.1, Port: %s, User Name: '%s', Password: '%s', %s%s}"
                .formatted(
                        protocol.equals("imap") ? "ConsumeIMAP" : "ConsumePOP3",
                        port(protocol),
                        USER,
                        PASSWORD,
                        protocol.equals("imap") ? "Use SSL: false, " : "",
                        more);
    }

    /** The same, for a step that mails each FlowFile to the user, with its name as the subject. */
    String send() {
        return "PutEmail: {SMTP Hostname: 127.0.0.1, SMTP Port: %s, From: a@example.org, To: '%s', Subject: '${filename}', FlowFile Content as Message: true}"
                .formatted(port("smtp"), USER);
    }

    MailFolder inbox() {
        return managers.getImapHostManager().getFolder(user, "INBOX");
    }

    void deliver(String text, Flags.Flag... flags) throws MessagingException {
        var set = new Flags();
        for (Flags.Flag flag : flags) set.add(flag);
        deliver(text, set);
    }

    void deliver(String text, Flags flags) throws MessagingException {
        inbox().appendMessage(parse(text), flags, Date.from(Instant.now()));
    }

    List<String> deliverNumbered(int count) throws MessagingException {
        List<String> mails =
                IntStream.range(0, count).mapToObj(MailServer::mail).toList();
        for (String mail : mails) deliver(mail);
        return mails;
    }

    Set<String> subjects() throws MessagingException {
        var subjects = new HashSet<String>();
        // A copy, since mail may be arriving.
        for (var stored : List.copyOf(inbox().getMessages()))
            subjects.add(stored.getMimeMessage().getSubject());
        return subjects;
    }

    void stop() {
        running.forEach(AbstractServer::stopService);
        running.clear();
    }

    @Override
    public void close() {
        stop();
    }
}
