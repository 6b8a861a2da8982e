package dev.millrace.server.cluster;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Bytes;
import dev.millrace.cluster.FetchedContent;
import dev.millrace.server.http.Download;
import dev.millrace.server.http.Json;
import dev.millrace.server.http.Operation;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Request;
import dev.millrace.server.http.Routes;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Has other nodes answer a call of a route from what they alone have. */
final class Relay {
    private final Map<String, Own> own = new ConcurrentHashMap<>();
    private final Question<RelayedRequest, Reply> question;

    private record Own(Operation route, Routes.BodyHandler<Object, ?> handler) {}

    private record Reply(JsonNode answer, List<String> audited) {}

    private record Part(String fileName, String mediaType, long size, byte[] bytes) {}

    /** Answers a call in the place of the route's own handler. */
    interface Spread {
        Object answer(Request request, RelayedRequest relayed);
    }

    Relay(Question.Line line) {
        this.question =
                new Question<>(line, "route", RelayedRequest.class, Reply.class, Duration.ofSeconds(20), this::answer);
    }

    void takeOver(Operation route, Spread spread) {
        own.put(
                route.toString(),
                new Own(
                        route,
                        route.replaceHandler(
                                (request, body) -> spread.answer(request, RelayedRequest.of(route, request, body)))));
    }

    /** @param node the id of one; null for all */
    <A> Gathered<A> ask(@Nullable String node, RelayedRequest relayed, Class<A> type) {
        Gathered<Reply> replies = question.ask(node, relayed);
        var answers = new TreeMap<String, A>();
        replies.answers().forEach((id, reply) -> answers.put(id, Json.MAPPER.treeToValue(reply.answer(), type)));
        return new Gathered<>(replies.roster(), answers, replies.refusals(), replies.silent(), replies.down());
    }

    /** The answer of one node, as it is. */
    Object forward(String node, Request request, RelayedRequest relayed) {
        Reply reply = question.askOne(node, relayed);
        reply.audited().forEach(request::audit);
        if (requireNonNull(own.get(relayed.route())).route().answer() != Download.class) return reply.answer();
        Part head = Json.MAPPER.treeToValue(reply.answer(), Part.class);
        FetchedContent.Fetcher fetcher = (offset, length) -> Bytes.of(Json.MAPPER
                .treeToValue(
                        question.askOne(node, relayed.forPart(offset, length)).answer(), Part.class)
                .bytes());
        return new Download(
                head.fileName(),
                head.mediaType(),
                head.size(),
                new FetchedContent(fetcher, Bytes.EMPTY, 0, head.size()).open());
    }

    /** What the route's own handler answers on this node. */
    Object handleHere(RelayedRequest asked) throws Exception {
        Own target = own.get(asked.route());
        if (target == null)
            throw Refusal.notFound(
                    "Another node does not know " + asked.route() + ". Give all nodes the same release.");
        Object body = asked.body() == null
                ? ""
                : Json.MAPPER.treeToValue(asked.body(), target.route().body());
        return target.handler().handle(asked, body);
    }

    private Reply answer(RelayedRequest asked) throws Exception {
        RelayedRequest request = asked.forPart(asked.offset(), asked.length());
        Object answer = handleHere(request);
        if (answer instanceof Download download) {
            try (InputStream content = download.content()) {
                content.skipNBytes(asked.offset());
                answer = new Part(
                        download.fileName(), download.mediaType(), download.size(), content.readNBytes(asked.length()));
            }
        }
        return new Reply(Json.MAPPER.valueToTree(answer), request.audited());
    }
}
