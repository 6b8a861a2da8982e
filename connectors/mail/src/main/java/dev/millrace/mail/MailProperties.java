package dev.millrace.mail;

import dev.millrace.api.ClassLoaders;
import dev.millrace.api.SslContextService;
import jakarta.mail.Session;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The properties of a Jakarta Mail session: safe defaults for one protocol, below those that the user names. */
final class MailProperties {
    private final Properties properties = new Properties();
    private final String prefix;

    MailProperties(
            String protocol, Map<String, String> given, Authorization authorization, @Nullable SslContextService tls) {
        prefix = "mail." + protocol + ".";
        properties.putAll(given);
        // Angus would go on in the clear when TLS fails, or is not offered.
        byDefault("socketFactory.fallback", false);
        byDefault("starttls.required", isOn("starttls.enable"));
        byDefault("ssl.checkserveridentity", true);
        if (authorization.tokens() != null) byDefault("auth.mechanisms", "XOAUTH2");
        if (tls != null)
            properties.put(prefix + "ssl.socketFactory", tls.sslContext().getSocketFactory());
    }

    MailProperties byDefault(String name, Object value) {
        properties.putIfAbsent(prefix + name, value.toString());
        return this;
    }

    MailProperties byDefault(String name, Duration time) {
        return byDefault(name, Math.min(time.toMillis(), Integer.MAX_VALUE));
    }

    boolean has(String name) {
        return properties.containsKey(prefix + name);
    }

    boolean isOn(String name) {
        return Boolean.parseBoolean(properties.getProperty(prefix + name));
    }

    Session session() {
        return Session.getInstance(properties);
    }

    /** Jakarta Mail looks for its protocols and content handlers through the context class loader. */
    static <T extends @Nullable Object, E extends Exception> T withProviders(ClassLoaders.Action<T, E> action)
            throws E {
        return ClassLoaders.using(MailProperties.class.getClassLoader(), action);
    }
}
