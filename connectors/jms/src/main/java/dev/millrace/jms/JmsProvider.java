package dev.millrace.jms;

import dev.millrace.api.Service;
import jakarta.jms.ConnectionFactory;
import java.util.List;

/** A service that gives the connection factory of some vendor's client. Any thread may use it. */
public interface JmsProvider extends Service {
    /** The context class loader that the client needs. */
    ClassLoader loader();

    /** A factory for the next connection. Call it under {@link #loader}. */
    ConnectionFactory factory();

    /** Passwords that the client was given, and so may quote. */
    List<String> secrets();
}
