package dev.millrace.server.http;

/** The routes of one resource. */
public interface Endpoints {
    void declare(Routes routes);
}
