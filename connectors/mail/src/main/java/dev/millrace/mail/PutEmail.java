package dev.millrace.mail;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.SettingException;
import dev.millrace.stores.Transfers;
import jakarta.mail.Address;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.InternetAddress;
import java.io.IOException;
import java.util.List;
import java.util.Properties;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sends a mail by SMTP for each FlowFile. While the server is away, or refuses for now (4xx), FlowFiles wait in their
 * queue.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.PutEmail",
        routes = {
            "success: The server has accepted the mail.",
            "failure: It makes no valid mail, or the server has refused it for good (5xx). Penalized."
        })
public final class PutEmail implements Processor {
    public record Settings(
            @Include SmtpSettings smtp, @Include MessageSettings message) {}

    private final Settings settings;
    private final Set<String> serversBeginningInTheClear = ConcurrentHashMap.newKeySet();

    /** The connections that full batches have left open for the next. */
    private final Queue<SmtpConnection> kept = new ConcurrentLinkedQueue<>();

    private @Nullable Session composing;

    public PutEmail(Settings settings) {
        this.settings = settings;
        settings.smtp().check();
        MessageSettings message = settings.message();
        if (Stream.of(message.to(), message.cc(), message.bcc())
                .allMatch(list -> list.text().isBlank()))
            throw new SettingException("To", "The mail has no recipient. Set To, CC or BCC.");
    }

    @Override
    public void start(Context context) {
        composing = MailProperties.withProviders(() -> Session.getInstance(new Properties()));
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public Purity purity() {
        return Purity.EFFECT;
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        SmtpConnection connection = connection();
        boolean expectsMore = false;
        try {
            Transfers.each(
                    batch,
                    out,
                    file -> {
                        out.delivered(file, MailProperties.withProviders(() -> send(file, connection)));
                        out.send(Route.SUCCESS, file);
                    },
                    (file, refusal) -> out.failPenalized(Route.FAILURE, file, refusal.getMessage()));
            expectsMore = batch.size() == batchLimit();
        } finally {
            if (expectsMore) kept.add(connection);
            else connection.close();
        }
    }

    @Override
    public void close() {
        for (SmtpConnection connection = kept.poll(); connection != null; connection = kept.poll()) connection.close();
    }

    private SmtpConnection connection() {
        SmtpConnection connection = kept.poll();
        if (connection == null) return new SmtpConnection(settings.smtp(), serversBeginningInTheClear);
        connection.resume();
        return connection;
    }

    /** Returns the first recipient, for provenance. */
    private String send(FlowFile file, SmtpConnection connection) throws IOException {
        try {
            var letter = new Letter(requireNonNull(composing), settings.message(), file);
            Address[] recipients = letter.getAllRecipients();
            connection.send(settings.smtp().serverFor(file), letter, recipients);
            return "mailto:" + ((InternetAddress) recipients[0]).getAddress();
        } catch (MessagingException e) {
            throw new BadDataException(
                    "It makes no valid mail: " + e.getMessage() + ". Check the addresses and Content Type.", e);
        }
    }
}
