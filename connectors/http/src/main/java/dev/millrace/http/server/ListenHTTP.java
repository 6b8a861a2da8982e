package dev.millrace.http.server;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Contents;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.SslContextService;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Property.Since;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import dev.millrace.api.setting.Writes;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/**
 * Receives what is posted to {@code /BASE PATH}, and answers once it is safe on disk or has left the flow. A body becomes a
 * FlowFile, and so does each part of a multipart form and each member of a NiFi FlowFile package. While the flow is full,
 * callers get 503. {@code GET /BASE PATH/healthcheck} answers OK.
 */
@Component(nifi = "org.apache.nifi.processors.standard.ListenHTTP", routes = "success: what was received")
public final class ListenHTTP extends ListeningSource<Exchange> {
    /** The caller's address. */
    @Writes
    static final String CALLER = "restlistener.remote.source.host";

    /** The path that was called. */
    @Writes
    static final String URI = "restlistener.request.uri";

    /** The subject of the caller's certificate, or {@code none}. */
    @Writes
    static final String SUBJECT = "restlistener.remote.user.dn";

    /** The issuer of the caller's certificate, or {@code none}. */
    @Writes
    static final String ISSUER = "restlistener.remote.issuer.dn";

    private static final String BASE_PATH = "Base Path";
    private static final String HEALTH_PORT = "Listening Port for Health Check Requests";
    private static final String RATE = "Max Data to Receive per Second";
    static final String READER = "Record Reader";

    /**
     * @param basePath The path to listen on, without a slash at either end.
     * @param port The port to listen on; 0 for any that is free.
     * @param host The address to listen on. Without it, all of the machine's.
     * @param healthPort A further port, which answers only health checks and asks for no certificate.
     * @param rate How many bytes a second to read from all callers together.
     * @param clientAuth Whether callers must show a certificate.
     * @param subjects Callers whose certificate's subject does not match get 403. Without a certificate it is {@code none}.
     * @param issuers The same for the issuer.
     * @param holdTime How long to hold data for a NiFi sender that has said that it will confirm it.
     * @param headers Headers whose names match this become attributes.
     * @param status The status that says that the data is safe.
     * @param threads How many requests are read at once. Those that wait for their answer take no thread.
     * @param reader Reads a plain body as records. One that it cannot read gets 400.
     * @param writer Writes those records.
     */
    public record Settings(
            @Property(value = BASE_PATH, environment = true) @Default("contentListener")
            String basePath,

            @Property(value = "Listening Port", environment = true, min = 0, max = 65535)
            int port,

            @Property(value = "Hostname", since = Since.MILLRACE, environment = true) @Nullable
            String host,

            @Property(value = HEALTH_PORT, nifi23 = "health-check-port", environment = true, min = 0, max = 65535)
            @Nullable
            Integer healthPort,

            @Property(RATE) @Nullable DataSize rate,
            @Include ServerSettings server,

            @Property(value = "Client Authentication", nifi23 = "client-authentication")
            @When(property = ServerSettings.SSL)
            @Default("AUTO")
            ClientAuth clientAuth,

            @Property(value = "Authorized Subject DN Pattern", nifi23 = "Authorized DN Pattern")
            @When(property = ServerSettings.SSL)
            @Default(".*")
            Pattern subjects,

            @Property(value = "Authorized Issuer DN Pattern", nifi23 = "authorized-issuer-dn-pattern")
            @When(property = ServerSettings.SSL)
            @Default(".*")
            Pattern issuers,

            @Property("Max Unconfirmed Flowfile Time") @Default("60 secs")
            Duration holdTime,

            @Property(value = "HTTP Headers for Attributes", nifi23 = "HTTP Headers to receive as Attributes (Regex)")
            @Nullable
            Pattern headers,

            @Property(value = "Return Code", min = 200, max = 599) @Default("200")
            int status,

            @Property(value = "Maximum Thread Pool Size", nifi23 = "max-thread-pool-size", min = 8, max = 1000)
            @Default("200")
            int threads,

            @Property(value = READER, nifi23 = "record-reader") @Nullable
            RecordReader reader,

            @Property(value = "Record Writer", nifi23 = "record-writer")
            @When(property = READER, required = true)
            @Nullable
            RecordWriter writer) {}

    public enum ClientAuth {
        /** Required if the SSL context service has a truststore, other than Java's own. */
        @Choice("AUTO")
        AUTO,
        /** Asked for, but a caller may do without. */
        @Choice("WANT")
        WANT,
        /** Required. */
        @Choice("REQUIRED")
        REQUIRED,
        /** Not asked for. */
        @Choice("NONE")
        NONE
    }

    private final Settings settings;
    private @Nullable ListenRoutes routes;

    public ListenHTTP(Settings settings) {
        this.settings = settings;
        if (settings.basePath().startsWith("/") || settings.basePath().endsWith("/")) {
            throw new SettingException(BASE_PATH, "it starts or ends with a slash. Remove that.");
        }
        if (settings.port() != 0 && Objects.equals(settings.healthPort(), settings.port())) {
            throw new SettingException(
                    HEALTH_PORT,
                    "it is the same as the Listening Port, which answers health checks already. Remove it.");
        }
        if (settings.rate() != null && settings.rate().bytes() == 0)
            throw new SettingException(RATE, "it must be more than 0 B.");
    }

    @Override
    Listener listener(Inbox inbox, Context context) {
        routes = new ListenRoutes(settings, inbox, context);
        var listener = new Listener(settings.server(), settings.host(), settings.threads(), context, routes);
        listener.addPort(Listener.PORT_GAUGE, settings.port(), certificate());
        if (settings.healthPort() != null) {
            listener.addPort(ListenRoutes.HEALTH_PORT, settings.healthPort(), Listener.ClientCertificate.IGNORED);
        }
        return listener;
    }

    @Override
    public void acknowledge(List<List<Exchange>> polls) {
        for (List<Exchange> poll : polls) {
            for (Exchange exchange : poll)
                exchange.answer(exchange.method().equals("POST") ? settings.status() : HttpStatus.OK_200);
        }
    }

    @Override
    void dropHeld() {
        requireNonNull(routes).dropHolds();
    }

    private Listener.ClientCertificate certificate() {
        SslContextService tls = settings.server().tls();
        return switch (settings.clientAuth()) {
            case AUTO ->
                tls != null && Certificates.trustsItsOwn(tls)
                        ? Listener.ClientCertificate.NEEDED
                        : Listener.ClientCertificate.IGNORED;
            case WANT -> Listener.ClientCertificate.WANTED;
            case REQUIRED -> Listener.ClientCertificate.NEEDED;
            case NONE -> Listener.ClientCertificate.IGNORED;
        };
    }

    @Override
    Exchange take(Delivery delivery, Output out) throws IOException {
        List<FlowFile> files = delivery.create(out);
        boolean converts = delivery.isPlain() && settings.reader() != null;
        delivery.send(converts ? List.of(convert(files.getFirst(), out)) : files, out);
        return delivery.exchange();
    }

    private FlowFile convert(FlowFile file, Contents room) throws IOException {
        RecordWriter writer = requireNonNull(settings.writer());
        try (RecordStream records = requireNonNull(settings.reader()).read(file)) {
            RecordSink sink = writer.open(file, writer.schema(file, records.schema()), room);
            for (DataRecord next = records.next(); next != null; next = records.next()) sink.write(next);
            return sink.finish(file);
        } catch (BadDataException e) {
            throw new Refusal(HttpStatus.BAD_REQUEST_400, String.valueOf(e.getMessage()));
        }
    }

    /** The caller still has the data, and is told to send it again. */
    @Override
    void rollBack(List<Exchange> poll) {
        poll.forEach(exchange -> exchange.refuse(Refusal.rolledBack()));
    }
}
