package dev.millrace.sftp;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.ClassLoaders;
import dev.millrace.api.MisconfiguredException;
import dev.millrace.stores.StoreException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One step's connections. Each is used by one thread at a time, and kept for the next FlowFile with the same login. */
final class Connections implements AutoCloseable {
    private static final int MOST_IDLE = 16;

    private final SshSettings settings;
    private final Deque<Connection> idle = new ArrayDeque<>();
    private boolean isClosed;

    Connections(SshSettings settings) {
        settings.algorithms().check();
        this.settings = settings;
    }

    /**
     * Closing the tree gives the connection back.
     *
     * @throws MisconfiguredException if the step's own login is refused. Trying on could get the account locked.
     * @throws StoreException if one that a FlowFile's attributes gave is
     */
    SftpTree borrow(Login login) throws StoreException {
        Connection connection = takeIdle(login);
        if (connection != null && !connection.isOpen()) {
            connection.close();
            return borrow(login);
        }
        try {
            if (connection == null)
                connection = ClassLoaders.using(getClass().getClassLoader(), () -> Connection.open(settings, login));
            return new SftpTree(connection, settings.dataTimeout(), this::giveBack);
        } catch (SignInException e) {
            String message = requireNonNull(e.getMessage());
            if (settings.ownLogin().equals(Optional.of(login))) throw new MisconfiguredException(message, e);
            throw new StoreException(StoreException.Kind.OTHER, message, e);
        }
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        while (!idle.isEmpty()) idle.remove().close();
    }

    private synchronized @Nullable Connection takeIdle(Login login) {
        for (Iterator<Connection> each = idle.iterator(); each.hasNext(); ) {
            Connection connection = each.next();
            if (connection.login().equals(login)) {
                each.remove();
                return connection;
            }
        }
        return null;
    }

    private synchronized void giveBack(Connection connection) {
        idle.addFirst(connection);
        if (isClosed || idle.size() > MOST_IDLE) idle.removeLast().close();
    }
}
