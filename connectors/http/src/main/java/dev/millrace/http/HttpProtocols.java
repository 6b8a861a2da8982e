package dev.millrace.http;

import dev.millrace.api.setting.Choice;

/** The versions of HTTP to speak over TLS. */
public enum HttpProtocols {
    /** HTTP/1.1 only. */
    @Choice(value = "HTTP_1_1", label = "http/1.1")
    HTTP_1_1,
    /** HTTP/2 if the other end has it, and otherwise HTTP/1.1. */
    @Choice(value = "H2_HTTP_1_1", label = "h2 http/1.1")
    H2_HTTP_1_1,
    /** HTTP/2. A server speaks nothing else; a client can still fall back to HTTP/1.1. */
    @Choice(value = "H2", label = "h2")
    H2
}
