package dev.millrace.mail;

import dev.millrace.api.setting.Secret;
import java.util.Map;

/**
 * Where and as whom one FlowFile is sent. FlowFiles with equal servers share a connection.
 *
 * @param user empty if nobody signs in
 */
record SmtpServer(
        String host, int port, String user, Secret password, String socketFactory, Map<String, String> properties) {
    static final String TLS_FACTORY = "javax.net.ssl.SSLSocketFactory";

    @Override
    public String toString() {
        return "The mail server " + host + ":" + port;
    }
}
