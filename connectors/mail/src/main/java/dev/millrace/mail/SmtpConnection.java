package dev.millrace.mail;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.OutageException;
import dev.millrace.stores.StoreException;
import jakarta.mail.Address;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.eclipse.angus.mail.smtp.SMTPTransport;
import org.jspecify.annotations.Nullable;

/** Sends messages over one connection, for as long as they go to the same server. For one thread at a time. */
final class SmtpConnection implements AutoCloseable {
    private static final int TLS_PORT = 465;
    private static final Set<Integer> CLEAR_PORTS = Set.of(25, 587);
    private static final Duration CONNECTING = Duration.ofSeconds(30);

    /** What RFC 5321 asks a client to wait for most answers. */
    private static final Duration WAITING = Duration.ofMinutes(5);

    private final SmtpSettings settings;
    private final Set<String> beginInTheClear;

    /** So that a wrong password is not tried once for each FlowFile. */
    private final Map<SmtpServer, StoreException> refusals = new HashMap<>();

    private @Nullable SmtpServer connected;
    private @Nullable SMTPTransport transport;

    /** @param beginInTheClear the servers that were found not to begin with TLS; it adds to them */
    SmtpConnection(SmtpSettings settings, Set<String> beginInTheClear) {
        this.settings = settings;
        this.beginInTheClear = beginInTheClear;
    }

    /**
     * Returns once the server has accepted the message.
     *
     * @throws StoreException if it refuses for good
     * @throws OutageException if it is away, or refuses for now
     */
    void send(SmtpServer server, MimeMessage message, Address[] recipients) throws StoreException {
        SMTPTransport open = transportTo(server);
        try {
            open.sendMessage(message, recipients);
        } catch (MessagingException e) {
            Address[] reached = e instanceof SendFailedException failed ? failed.getValidSentAddresses() : null;
            List<SmtpRefusal> answers = SmtpRefusal.in(e);
            if (reached != null && reached.length > 0) {
                // With mail.smtp.reportsuccess, Angus throws even when all went well.
                if (answers.isEmpty()) return;
                throw failure(
                        server + " took the message only for " + InternetAddress.toString(reached) + ". "
                                + SmtpRefusal.describe(answers),
                        e);
            }
            if (answers.stream().anyMatch(SmtpRefusal::isPermanent))
                throw failure(
                        server + " refused the message, and nobody was sent it. " + SmtpRefusal.describe(answers), e);
            close();
            if (answers.isEmpty()) throw Outages.of(server + " was lost while a message was being sent.", e);
            throw new OutageException(server + " cannot take the message now. " + SmtpRefusal.describe(answers));
        }
    }

    /** Readies it for another batch. The server may have hung up meanwhile, which a NOOP shows. */
    void resume() {
        refusals.clear();
        if (transport != null && !transport.isConnected()) close();
    }

    @Override
    public void close() {
        try {
            if (transport != null) transport.close();
        } catch (MessagingException alreadyBroken) {
            // What the server has accepted stays accepted.
        }
        transport = null;
        connected = null;
    }

    private SMTPTransport transportTo(SmtpServer server) throws StoreException {
        if (refusals.containsKey(server)) throw refusals.get(server);
        if (server.equals(connected)) return requireNonNull(transport);
        close();
        try {
            connect(server);
            connected = server;
            return requireNonNull(transport);
        } catch (MessagingException e) {
            var answer = new SmtpRefusal(
                    "It",
                    transport == null ? 0 : transport.getLastReturnCode(),
                    transport == null ? "" : transport.getLastServerResponse());
            boolean atSignIn = e instanceof AuthenticationFailedException;
            // The next token may be a good one.
            if (!answer.isPermanent() || (atSignIn && settings.authorization().tokens() != null))
                throw Outages.of(server + (atSignIn ? " refused the sign-in." : " cannot be used."), e);
            StoreException refusal =
                    failure(server + (atSignIn ? " refused the sign-in. " : " refused the connection. ") + answer, e);
            refusals.put(server, refusal);
            throw refusal;
        }
    }

    private void connect(SmtpServer server) throws MessagingException {
        MailProperties properties = properties(server);
        boolean isOpenQuestion = server.socketFactory().equals(SmtpServer.TLS_FACTORY) && !properties.has("ssl.enable");
        if (!isOpenQuestion || CLEAR_PORTS.contains(server.port()) || beginInTheClear.contains(server.toString())) {
            signIn(server, properties);
            return;
        }
        try {
            signIn(server, properties(server).byDefault("ssl.enable", true));
        } catch (MessagingException e) {
            // A failed handshake, as for a certificate that is not trusted, never leads to a try without TLS.
            boolean greetedInTheClear =
                    e.getCause() instanceof SSLException tls && !(tls instanceof SSLHandshakeException);
            if (!greetedInTheClear || server.port() == TLS_PORT) throw e;
            signIn(server, properties);
            beginInTheClear.add(server.toString());
        }
    }

    private void signIn(SmtpServer server, MailProperties properties) throws MessagingException {
        var opening = (SMTPTransport) properties.session().getTransport("smtp");
        transport = opening;
        if (settings.tls() != null) opening.setRequireStartTLS(true);
        if (server.user().isEmpty()) opening.connect(server.host(), server.port(), null, null);
        else
            settings.authorization()
                    .signIn(
                            server.password(),
                            secret -> opening.connect(server.host(), server.port(), server.user(), secret));
    }

    private MailProperties properties(SmtpServer server) {
        var properties = new MailProperties("smtp", server.properties(), settings.authorization(), settings.tls())
                .byDefault("connectiontimeout", CONNECTING)
                .byDefault("timeout", WAITING)
                .byDefault("writetimeout", WAITING);
        boolean isOwnFactory = !server.socketFactory().equals(SmtpServer.TLS_FACTORY);
        return isOwnFactory ? properties.byDefault("socketFactory.class", server.socketFactory()) : properties;
    }

    private static StoreException failure(String reason, MessagingException cause) {
        return new StoreException(StoreException.Kind.OTHER, reason, cause);
    }
}
