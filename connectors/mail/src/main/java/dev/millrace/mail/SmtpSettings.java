package dev.millrace.mail;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.SslContextService;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import java.util.HashMap;
import java.util.SequencedMap;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * @param host The SMTP server.
 * @param port Its port. On 465, TLS is spoken from the start.
 * @param user Who signs in. If unset, nobody does.
 * @param password That user's password.
 * @param signsIn Whether to sign in.
 * @param startsTls Whether to switch to TLS with STARTTLS. Nothing is sent to a server that cannot.
 * @param socketFactory With the default, a port other than 25 and 587 is tried with TLS first. Give
 *     {@code javax.net.SocketFactory} to begin in the clear on any port.
 * @param tls The certificates to trust and present. With it, nothing is sent without TLS.
 * @param properties Properties of Jakarta Mail that start with {@code mail.smtp}, such as {@code mail.smtp.timeout}.
 */
public record SmtpSettings(
        @Property("SMTP Hostname") Expression<String> host,

        @Property(value = "SMTP Port", min = 1, max = 65_535) @Default("25")
        Expression<Integer> port,

        @Include Authorization authorization,
        @Property("SMTP Username") @Default("") Expression<String> user,

        @Property("SMTP Password") @When(property = Authorization.MODE, is = "PASSWORD") @Nullable
        Expression<Secret> password,

        @Property("SMTP Auth") @Default("true") Expression<Boolean> signsIn,

        @Property(value = "SMTP START TLS", nifi23 = "SMTP TLS", formerly = "SMTP STARTTLS") @Default("false")
        Expression<Boolean> startsTls,

        @Property("SMTP Socket Factory") @Default(SmtpServer.TLS_FACTORY)
        Expression<String> socketFactory,

        @Property(value = "SSL Context Service", since = Property.Since.MILLRACE) @Nullable
        SslContextService tls,

        @Dynamic SequencedMap<String, Expression<String>> properties) {
    private static final Pattern PREFIX = Pattern.compile("^mail\\.smtps?\\.");
    private static final Set<String> SET_OTHERWISE = Set.of(
            "host", "port", "user", "password", "auth", "starttls.enable", "socketFactory.class", "socketFactory.port");

    void check() {
        for (String name : properties.keySet()) {
            if (!PREFIX.matcher(name).find())
                throw new SettingException(
                        name, "There is no such property. Those of Jakarta Mail start with \"mail.smtp.\".");
            if (SET_OTHERWISE.contains(withoutPrefix(name)))
                throw new SettingException(name, "One of the step's own SMTP properties sets this. Use that instead.");
        }
    }

    /** @throws BadDataException if the FlowFile's attributes give no server */
    SmtpServer serverFor(FlowFile file) {
        String name = host.evaluate(file).strip();
        if (name.isEmpty())
            throw new BadDataException(
                    "SMTP Hostname is empty: " + host.text() + " gave nothing. Set the attributes that it uses.");
        var given = new HashMap<String, String>();
        properties.forEach((key, value) -> given.put("mail.smtp." + withoutPrefix(key), value.evaluate(file)));
        given.put("mail.smtp.starttls.enable", startsTls.evaluate(file).toString());
        String account = signsIn.evaluate(file) ? user.evaluate(file) : "";
        Secret secret = password == null || account.isEmpty() ? new Secret("") : password.evaluate(file);
        return new SmtpServer(name, port.evaluate(file), account, secret, socketFactory.evaluate(file), given);
    }

    private static String withoutPrefix(String name) {
        return PREFIX.matcher(name).replaceFirst("");
    }
}
