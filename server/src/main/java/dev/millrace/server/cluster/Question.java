package dev.millrace.server.cluster;

import dev.millrace.api.Bytes;
import dev.millrace.api.OutageException;
import dev.millrace.cluster.Calls;
import dev.millrace.cluster.Member;
import dev.millrace.engine.RefusedException;
import dev.millrace.engine.run.Causes;
import dev.millrace.server.http.Json;
import dev.millrace.server.http.Refusal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One kind of thing that nodes ask each other, with records that travel as JSON. The asker answers it too. */
final class Question<Q, A> {
    /** For what a node knows at once. */
    static final Duration QUICK = Duration.ofSeconds(5);

    /** For what it has to read or write first. */
    static final Duration SLOW = Duration.ofSeconds(60);

    private final Line line;
    private final String kind;
    private final Class<A> answerType;
    private final Duration patience;
    private final Answerer<Q, A> answerer;

    interface Answerer<Q, A> {
        A answer(Q question) throws Exception;
    }

    /** The way to the other nodes. */
    record Line(Calls calls, Reach reach, Roster roster, String ownId) {}

    /** @param body the answer, or the message of a refusal */
    private record Reply(int status, JsonNode body) {}

    Question(
            Line line,
            String kind,
            Class<Q> questionType,
            Class<A> answerType,
            Duration patience,
            Answerer<Q, A> answerer) {
        this.line = line;
        this.kind = kind;
        this.answerType = answerType;
        this.patience = patience;
        this.answerer = answerer;
        line.calls().handle(kind, asked -> json(reply(Json.MAPPER.readValue(asked.toArray(), questionType))));
    }

    /** @param node the id of one; null for all */
    Gathered<A> ask(@Nullable String node, Q question) {
        boolean asksSelf = node == null || node.equals(line.ownId());
        CompletableFuture<Reply> own =
                asksSelf ? CompletableFuture.supplyAsync(() -> reply(question), Thread::startVirtualThread) : null;
        var gathered = new Gathered<A>(line.roster());
        if (!line.ownId().equals(node)) askOthers(node, question, gathered);
        if (own != null) note(line.ownId(), own.join(), gathered);
        return gathered;
    }

    /** @throws Refusal if the node refuses, or does not answer */
    A askOne(String node, Q question) {
        Gathered<A> gathered = ask(node, question).orRefusal();
        A answer = gathered.answers().get(node);
        if (answer != null) return answer;
        throw new Refusal(503, "The node " + line.roster().nameOf(node) + " has this, and does not answer.");
    }

    private void askOthers(@Nullable String node, Q question, Gathered<A> gathered) {
        Predicate<String> isAsked = id -> !id.equals(line.ownId()) && (node == null || node.equals(id));
        List<String> known = line.roster().all().stream()
                .map(Roster.Node::id)
                .filter(isAsked)
                .toList();
        Optional<List<Member>> members = line.reach().members();
        List<String> alive = members.map(
                        all -> all.stream().map(Member::nodeId).filter(isAsked).toList())
                .orElse(known);
        List<Calls.Answer> answers = members.isEmpty() ? List.of() : send(node, question, alive);
        for (Calls.Answer answer : answers) {
            note(
                    answer.nodeId(),
                    answer.failure() != null
                            ? refusal(502, answer.failure())
                            : Json.MAPPER.readValue(answer.body().toArray(), Reply.class),
                    gathered);
        }
        Set<String> heard = answers.stream().map(Calls.Answer::nodeId).collect(Collectors.toSet());
        alive.stream().filter(id -> !heard.contains(id)).forEach(gathered.silent()::add);
        known.stream().filter(id -> !alive.contains(id) && !heard.contains(id)).forEach(gathered.down()::add);
    }

    private List<Calls.Answer> send(@Nullable String node, Q question, List<String> awaited) {
        try {
            return line.calls().ask(node, kind, json(question), heard -> heard.containsAll(awaited), patience);
        } catch (OutageException allAreSilent) {
            return List.of();
        }
    }

    private void note(String node, Reply reply, Gathered<A> gathered) {
        if (reply.status() == 200) gathered.answers().put(node, Json.MAPPER.treeToValue(reply.body(), answerType));
        else
            gathered.refusals()
                    .put(node, new Refusal(reply.status(), reply.body().asString()));
    }

    private Reply reply(Q question) {
        try {
            return new Reply(200, Json.MAPPER.valueToTree(answerer.answer(question)));
        } catch (Refusal e) {
            return refusal(e.status(), String.valueOf(e.getMessage()));
        } catch (RefusedException e) {
            return refusal(409, String.valueOf(e.getMessage()));
        } catch (Exception e) {
            return refusal(502, "The node " + line.roster().nameOf(line.ownId()) + " failed: " + Causes.describe(e));
        }
    }

    private static Reply refusal(int status, String message) {
        return new Reply(status, Json.MAPPER.valueToTree(message));
    }

    private static Bytes json(Object value) {
        return Bytes.of(Json.MAPPER.writeValueAsBytes(value));
    }
}
