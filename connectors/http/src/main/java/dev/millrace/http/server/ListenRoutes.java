package dev.millrace.http.server;

import dev.millrace.api.Content;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Severity;
import java.io.IOException;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.util.URIUtil;
import org.jspecify.annotations.Nullable;

/**
 * What ListenHTTP answers to. A NiFi sender first asks with HEAD what it may send. It can then have its data held, and
 * confirm that it has let go of it by deleting the hold.
 */
final class ListenRoutes implements Listener.Receiver {
    static final String HEALTH_PORT = "health check port";

    private static final String NO_CERTIFICATE = "none";
    private static final int MAX_HOLDS = 1000;

    private final ListenHTTP.Settings settings;
    private final Inbox inbox;
    private final BodyReader bodies;
    private final Expiring<Delivery> holds;
    private final String basePath;
    private final String healthPath;
    private final String holdsPath;

    ListenRoutes(ListenHTTP.Settings settings, Inbox inbox, Context context) {
        this.settings = settings;
        this.inbox = inbox;
        bodies = new BodyReader(settings.server(), settings.rate());
        basePath = "/" + settings.basePath();
        String folder = settings.basePath().isEmpty() ? "/" : basePath + "/";
        healthPath = folder + "healthcheck";
        holdsPath = folder + "holds/";
        holds = new Expiring<>(MAX_HOLDS, settings.holdTime(), unconfirmed -> {
            context.report(
                    Severity.WARN,
                    "Data from " + unconfirmed.attributes().get(ListenHTTP.CALLER)
                            + " was not confirmed in time, and was not taken. The sender still has it.");
            unconfirmed.spool().close();
        });
    }

    @Override
    public void receive(Exchange exchange) throws IOException {
        String path = exchange.path();
        if (path.equals(healthPath)) {
            allow(exchange, "GET", "HEAD");
            exchange.answer(HttpStatus.OK_200, "OK");
        } else if (HEALTH_PORT.equals(
                exchange.request().getConnectionMetaData().getConnector().getName())) {
            throw new Refusal(HttpStatus.METHOD_NOT_ALLOWED_405, "This port answers only health checks.");
        } else if (path.startsWith(holdsPath)) {
            allow(exchange, "DELETE");
            confirm(exchange, path.substring(holdsPath.length()));
        } else if (path.equals(basePath) || settings.basePath().isEmpty()) {
            allow(exchange, "POST", "HEAD");
            if (exchange.method().equals("POST")) post(exchange);
            else
                exchange.with("Accept", Packages.ACCEPTED)
                        .with("Accept-Encoding", "gzip")
                        .with("x-nifi-transfer-protocol-version", "3")
                        .answer(HttpStatus.OK_200);
        } else {
            throw Refusal.noSuchPath();
        }
    }

    void dropHolds() {
        holds.drain().forEach(unconfirmed -> unconfirmed.spool().close());
    }

    private static void allow(Exchange exchange, String... methods) {
        if (Arrays.asList(methods).contains(exchange.method())) return;
        exchange.with("Allow", String.join(", ", methods));
        throw new Refusal(HttpStatus.METHOD_NOT_ALLOWED_405, "Use " + methods[0] + ".");
    }

    private void post(Exchange exchange) throws IOException {
        Map<String, String> caller = authorize(exchange);
        Delivery delivery = inbox.read(spool -> read(exchange, caller, spool));
        if (Boolean.parseBoolean(exchange.header("x-prefer-acknowledge-uri"))) hold(delivery);
        else inbox.offer(delivery);
    }

    private void hold(Delivery delivery) {
        String id = UUID.randomUUID().toString();
        if (!holds.put(id, delivery)) {
            delivery.spool().close();
            throw Refusal.busy();
        }
        String location = URIUtil.encodePath(holdsPath) + id;
        delivery.exchange()
                .with("Location", location)
                .with("x-location-uri-intent", "flowfile-hold")
                .answer(HttpStatus.SEE_OTHER_303, location);
    }

    private void confirm(Exchange exchange, String id) {
        authorize(exchange);
        Delivery held = holds.take(id);
        if (held == null)
            throw new Refusal(
                    HttpStatus.NOT_FOUND_404, "There is no such hold. It may have expired: send the data again.");
        inbox.offer(held.confirmedBy(exchange));
    }

    /** Gives the attributes that say who called. */
    private Map<String, String> authorize(Exchange exchange) {
        X509Certificate certificate = exchange.certificate();
        String subject = certificate == null ? NO_CERTIFICATE : Certificates.subject(certificate);
        String issuer = certificate == null ? NO_CERTIFICATE : Certificates.issuer(certificate);
        if (!settings.subjects().matcher(subject).matches()
                || !settings.issuers().matcher(issuer).matches()) {
            throw new Refusal(
                    HttpStatus.FORBIDDEN_403,
                    certificate == null
                            ? "Only callers with a certificate may send here."
                            : "The certificate of \"" + subject + "\", issued by \"" + issuer
                                    + "\", may not send here.");
        }
        return Map.of(
                ListenHTTP.CALLER,
                exchange.caller(),
                ListenHTTP.URI,
                exchange.request().getHttpURI().getPath(),
                ListenHTTP.SUBJECT,
                subject,
                ListenHTTP.ISSUER,
                issuer);
    }

    private Delivery read(Exchange exchange, Map<String, String> caller, Spool spool) throws IOException {
        boolean gzipped = "gzip".equalsIgnoreCase(exchange.header("Content-Encoding"))
                || Boolean.parseBoolean(exchange.header("flowfile-gzipped"));
        Content body = bodies.read(exchange, gzipped, spool);
        String type = exchange.mediaType();
        boolean isForm = BodyReader.isForm(exchange);
        boolean isPackage = Packages.isPackage(type);
        List<Part> parts = isForm
                ? bodies.formParts(exchange, body, spool)
                : named(
                        isPackage ? Packages.unpack(type, body) : List.of(Part.of(body)),
                        exchange.header(FlowFile.FILENAME));
        return new Delivery(
                exchange, spool, parts, attributes(exchange, caller), exchange.url(), !isForm && !isPackage);
    }

    /** Gives the name to those that have none. */
    private static List<Part> named(List<Part> parts, @Nullable String name) {
        if (name == null || name.isBlank()) return parts;
        return parts.stream()
                .map(part -> {
                    var attributes = new LinkedHashMap<>(part.attributes());
                    attributes.merge(FlowFile.FILENAME, name, (own, given) -> own.isBlank() ? given : own);
                    return new Part(part.content(), attributes);
                })
                .toList();
    }

    private Map<String, String> attributes(Exchange exchange, Map<String, String> caller) {
        Pattern selected = settings.headers();
        if (selected == null) return caller;
        var attributes = new LinkedHashMap<>(exchange.headers());
        attributes
                .keySet()
                .removeIf(name -> name.equals(FlowFile.UUID_ATTRIBUTE)
                        || !selected.matcher(name).matches());
        attributes.putAll(caller);
        return attributes;
    }
}
