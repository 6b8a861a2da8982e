package dev.millrace.http.server;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.http.HeaderText;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Answers the request from which HandleHttpRequest made a FlowFile, with the FlowFile's content. */
@Component(
        nifi = "org.apache.nifi.processors.standard.HandleHttpResponse",
        routes = {"success: what was sent", "failure: what could not be sent, or belongs to no waiting request"})
public record HandleHttpResponse(Settings settings) implements Processor {
    private static final String STATUS = "HTTP Status Code";

    /** These describe the body, so they follow from the content and not from what an earlier message left in attributes. */
    private static final List<String> FRAMING = List.of("Content-Length", "Transfer-Encoding");

    /**
     * @param status The status to answer with, from 200 to 599.
     * @param requests The service that the HandleHttpRequest names.
     * @param headerAttributes Attributes whose names match this are sent as headers.
     * @param headers Each is a header, which is left out if it comes to nothing.
     */
    public record Settings(
            @Property(STATUS) Expression<Integer> status,
            @Property(HandleHttpRequest.CONTEXT_MAP) HttpContextMap requests,

            @Property(value = "Attributes for HTTP Response", nifi23 = "Attributes to add to the HTTP Response (Regex)")
            @Nullable
            Pattern headerAttributes,

            @Dynamic SequencedMap<String, Expression<String>> headers) {}

    private record Answer(FlowFile file, CompletableFuture<Void> sent) {}

    public HandleHttpResponse {
        settings.headers().keySet().forEach(HeaderText::checkProperty);
        if (!settings.status().constant().map(HandleHttpResponse::isStatus).orElse(true)) {
            throw new SettingException(STATUS, "it must be from 200 to 599.");
        }
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public Purity purity() {
        return Purity.EFFECT;
    }

    /** A repeat finds its request answered, so a large batch risks nothing. */
    @Override
    public int batchLimit() {
        return 1024;
    }

    /** Starts all the answers before it waits for any, so that a slow caller does not hold up the rest of the batch. */
    @Override
    public void process(List<FlowFile> batch, Output out) throws InterruptedIOException {
        var answers = new ArrayList<Answer>(batch.size());
        for (FlowFile file : batch) {
            try {
                answers.add(answer(file));
            } catch (BadDataException e) {
                out.fail(file, String.valueOf(e.getMessage()));
            }
        }
        for (Answer answer : answers) route(answer, out);
    }

    /** Takes the request last, so that one whose answer is faulty can still be answered on the failure route. */
    private Answer answer(FlowFile file) {
        String id = file.attribute(HandleHttpRequest.ID);
        if (id == null) {
            throw new BadDataException("It has no attribute " + HandleHttpRequest.ID
                    + ", so it answers no request. Keep that attribute on the way from HandleHttpRequest.");
        }
        int status = settings.status().evaluate(file);
        if (!isStatus(status)) throw new BadDataException("The status is " + status + ". It must be from 200 to 599.");
        Map<String, String> headers = headers(file);
        Exchange exchange = settings.requests().take(id);
        if (exchange == null) {
            throw new BadDataException(
                    "Its request no longer waits: it has been answered, has expired, or came before a restart.");
        }
        headers.forEach(exchange::with);
        return new Answer(file, exchange.answer(status, file.content()));
    }

    private Map<String, String> headers(FlowFile file) {
        var headers = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
        BiConsumer<String, String> add = (name, value) -> {
            if (value.isBlank()) return;
            HeaderText.check(name, value.strip());
            headers.put(name, value.strip());
        };
        settings.headers().forEach((name, value) -> add.accept(name, value.evaluate(file)));
        Pattern selected = settings.headerAttributes();
        if (selected != null) {
            file.attributes().forEach((name, value) -> {
                if (selected.matcher(name).matches()) add.accept(name, value);
            });
        }
        FRAMING.forEach(headers::remove);
        return headers;
    }

    private static void route(Answer answer, Output out) throws InterruptedIOException {
        try {
            answer.sent().get();
            out.delivered(
                    answer.file(),
                    Objects.requireNonNullElse(answer.file().attribute(HandleHttpRequest.CALLER), "the caller"));
            out.send(Route.SUCCESS, answer.file());
        } catch (ExecutionException e) {
            out.fail(answer.file(), "The response could not be sent; the caller may have gone. " + e.getCause() + ".");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    private static boolean isStatus(int status) {
        return status >= 200 && status <= 599;
    }
}
