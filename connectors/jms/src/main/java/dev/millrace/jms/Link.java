package dev.millrace.jms;

import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Session;
import org.jspecify.annotations.Nullable;

/** A started connection with its one session. */
final class Link implements AutoCloseable {
    private final Connection connection;
    private final Session session;
    private volatile @Nullable JMSException failure;

    Link(Connection connection, @Nullable String clientId, int sessionMode) throws JMSException {
        this.connection = connection;
        try {
            if (clientId != null) connection.setClientID(clientId);
            connection.setExceptionListener(cause -> failure = cause);
            session = connection.createSession(sessionMode == Session.SESSION_TRANSACTED, sessionMode);
            connection.start();
        } catch (JMSException | RuntimeException e) {
            close();
            throw e;
        }
    }

    Session session() {
        return session;
    }

    boolean isBroken() {
        return failure != null;
    }

    /** Some clients tell of a lost connection only to its listener, and otherwise just find no messages. */
    void check() throws JMSException {
        JMSException cause = failure;
        if (cause != null) throw cause;
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (JMSException | JMSRuntimeException alreadyLost) {
            // The broker undoes what a lost connection left unfinished.
        }
    }
}
